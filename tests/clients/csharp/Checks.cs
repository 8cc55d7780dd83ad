// Checks of the C# binding: `Checks.exe NAME [ARGUMENT...]` runs one. test_csharp.py names them all.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Palestra;

static class Checks
{
    const string View = @"{""seat"": 1, ""mano"": 0, ""scores"": [3, 7], ""hand"": [""6b"", ""5b"", ""2o""],
        ""moves"": [""0:4c""]}";

    static void Main(string[] arguments)
    {
        // Its numbers have a decimal comma, and the lower case of its I is not i.
        Thread.CurrentThread.CurrentCulture = new CultureInfo("tr-TR");
        Console.InputEncoding = Console.OutputEncoding = new UTF8Encoding(false);
        typeof(Checks).GetMethod(arguments[0]).Invoke(null, arguments.Skip(1).ToArray<object>());
    }

    static void Expect(bool holds, string what)
    {
        if (!holds) throw new InvalidOperationException("expected " + what);
    }

    static T Thrown<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException("expected " + typeof(T));
    }

    static void Refuses(Status status, string cause, Action action)
    {
        PalestraException error = Thrown<PalestraException>(action);
        Expect(error.Status == status && error.Message.Contains(cause), $"{status}, {cause}: {error.Status}, {error}");
    }

    // Each line in has a seed, a level, a style, an adaptation and a view, between tabs.
    public static void AnswerLines()
    {
        using (Player player = Player.Open("truco"))
        {
            for (string line; (line = Console.ReadLine()) != null;)
            {
                string[] parts = line.Split('\t').Select(part => part == "" ? null : part).ToArray();
                try
                {
                    Adaptation adaptation = parts[3] == null ? null : Adaptation.FromJson(parts[3]);
                    Console.WriteLine(player.Act(parts[4], long.Parse(parts[0]), parts[1], parts[2], adaptation).Json);
                }
                catch (PalestraException error)
                {
                    Console.WriteLine("error: " + error.Message);
                }
            }
        }
    }

    public static void PrintRefusalOfPolicy(string file) =>
        Console.Write(Thrown<PalestraException>(() => Player.Load(File.ReadAllBytes(file))).Message);

    // Prints the winner and the record. The player is a name, or a file.
    public static void PlayMatch(string game, string rules, string name)
    {
        using (Player player = File.Exists(name) ? Player.Load(File.ReadAllBytes(name)) : Player.Open(game, name))
        using (var match = new Match(game, rules, 3))
        {
            string[] states = match.Teams.Select(team => "").ToArray();
            for (long seed = 0; !match.Over; ++seed)
            {
                int seat = match.Due[0];
                Answer answer = player.Act(match.View(seat), seed, state: states[seat]);
                states[seat] = answer.State;
                match.Play(seat, answer.Move);
            }
            Console.WriteLine(match.Winner?.ToString() ?? "null");
            Console.WriteLine(match.Record());
        }
    }

    public static void TheAdaptiveLevelFollowsThePersonsResults()
    {
        using (Player player = Player.Open("truco", "champion:adaptive"))
        {
            Adaptation first = player.Act(View, adaptation: Adaptation.Newcomer).Adaptation;
            Func<Adaptation, double?> levelAfter = kept =>
                player.Act(View, adaptation: Adaptation.FromJson(kept.ToJson())).Adaptation.Level;
            Expect(Adaptation.Newcomer.Level == null && Math.Abs(first.Level.Value) <= 1, "a level from -1 to 1");
            Expect(levelAfter(first) == first.Level, "no change without a result");
            Expect(levelAfter(first.After(Result.Win)) > first.Level, "a rise after a win");
            Expect(levelAfter(first.After(Result.Win).After(Result.Win)) > levelAfter(first.After(Result.Win)), "more");
            Expect(levelAfter(Adaptation.Newcomer.After(Result.Loss)) < first.Level, "a fall after a loss");
        }
    }

    public static void BadInputIsRefusedAndThePlayerStaysUsable()
    {
        Refuses(Status.UnknownName, "'ñandú'", () => Player.Open("ñandú"));
        Refuses(Status.BadArgument, "'game' is null", () => Player.Open(null));
        Refuses(Status.BadArgument, "zero character", () => Player.Open("truco\0x"));
        Refuses(Status.BadArgument, "'bytes' is null", () => Player.Load(null));
        Refuses(Status.BadPolicy, "", () => Player.Load(new byte[100]));
        using (Player player = Player.Open("truco"))
        {
            string move = player.Act(View, 7).Move;
            Refuses(Status.BadJson, "not valid JSON", () => player.Act("{"));
            Refuses(Status.BadJson, "stray ','", () => player.Act(View + @", ""level"": ""easy"""));
            Refuses(Status.BadArgument, "'view' is null", () => player.Act(null));
            Refuses(Status.UnknownName, @"a""b\", () => player.Act(View, style: @"a""b\"));
            foreach (string damaged in new[] { "", "[]", "{1: 2}", @"{""level""}", @"{""level"": 0." })
            {
                Refuses(Status.BadJson, "'adaptation'", () => Adaptation.FromJson(damaged));
            }
            Expect(player.Act(View, 7).Move == move, "the same move as before");
            Expect(player.Explain(View, 7).Contains($@"""move"":""{move}"""), "that move's reasons");
        }
    }

    public static void AMatchRefusesBadMovesAndChangesNothing()
    {
        Refuses(Status.BadRules, "target", () => new Match("truco", @"{""target"": 99}"));
        using (Match match = new Match("truco"), other = new Match("truco"))
        {
            int seat = match.Due.Single();
            string before = match.Record();
            Expect(before != other.Record(), "a seed of its own for each match");
            Refuses(Status.IllegalMove, "no call to answer", () => match.Play(seat, "quiero"));
            Refuses(Status.IllegalMove, "not the turn", () => match.Play(1 - seat, "truco"));
            Refuses(Status.BadArgument, "from 0 to 1", () => match.Scene(2));
            Thrown<InvalidOperationException>(() => match.ResultOf(0));
            Expect(match.Record() == before && match.Winner == null, "no change");
            Expect(match.Legal(seat).Contains("truco") && match.Legal(1 - seat).Count == 0, "moves for one seat");
            while (!match.Over) match.Play(match.Due[0], match.Legal(match.Due[0])[0]);
            int winner = match.Winner.Value;
            Expect(match.ResultOf(winner) == Result.Win && match.ResultOf(1 - winner) == Result.Loss, "one winner");
        }
    }

    public static void ThreadsShareAPlayerUntilItIsDisposedOf()
    {
        Player player = Player.Open("truco", "champion:easy");
        Func<string[]> askAll = () => Enumerable.Range(0, 300).Select(seed => player.Act(View, seed).Move).ToArray();
        string[] alone = askAll();
        Expect(alone.Distinct().Count() > 1, "moves that follow the seed");
        Parallel.For(0, 4, thread => Expect(askAll().SequenceEqual(alone), "the moves of one thread alone"));
        player.Dispose();
        player.Dispose();
        Thrown<ObjectDisposedException>(() => player.Act(View));
    }
}
