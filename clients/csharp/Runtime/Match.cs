using System;
using System.Collections.Generic;
using System.Security.Cryptography;

namespace Palestra
{
    /// <summary>
    /// A match that the library deals and referees. Seats count from 0. Bad input throws
    /// <see cref="PalestraException"/>, and changes nothing. Calls from several threads take turns.
    /// </summary>
    public sealed class Match : IDisposable
    {
        readonly MatchHandle handle = new MatchHandle();

        /// <summary>Deals it.</summary>
        /// <param name="game">Such as "truco".</param>
        /// <param name="rules">A JSON object of the game's options, or null for the defaults.</param>
        /// <param name="seed">Decides every deal. Without one, it draws a secret one.</param>
        public Match(string game, string rules = null, ulong? seed = null)
        {
            byte[] gameText = Native.Utf8(game, nameof(game)), rulesText = Native.Utf8(rules, nameof(rules));
            ulong deals = seed ?? SecretSeed();
            IntPtr opened = IntPtr.Zero;
            Call((reply, size) => Native.palestra_match_open(gameText, rulesText, deals, out opened, reply, size));
            handle.Own(opened);
        }

        /// <summary>Each seat's team.</summary>
        public IReadOnlyList<int> Teams => JsonText.Parts(StatusOf("teams")).ConvertAll(JsonText.Integer);

        /// <summary>The seats that must move. There are several if they move at once, and none at the end.</summary>
        public IReadOnlyList<int> Due => JsonText.Parts(StatusOf("due")).ConvertAll(JsonText.Integer);

        /// <summary>Whether it has ended.</summary>
        public bool Over => StatusOf("over") == "true";

        /// <summary>The team that won. Null for a draw, or before the end.</summary>
        public int? Winner
        {
            get
            {
                string team = StatusOf("winner");
                return team == "null" ? (int?)null : JsonText.Integer(team);
            }
        }

        /// <summary>All that the seat may know, in JSON, for <see cref="Player.Act"/>.</summary>
        public string View(int seat) => Call((reply, size) => Native.palestra_match_view(handle, seat, reply, size));

        /// <summary>What to draw for the seat, in JSON.</summary>
        public string Scene(int seat) => Shown(seat, "scene");

        /// <summary>The seat's moves. There are none unless it is due.</summary>
        public IReadOnlyList<string> Legal(int seat) => JsonText.Parts(Shown(seat, "legal")).ConvertAll(JsonText.Unquote);

        /// <summary>Plays a move of a seat that is due, even if it is the only legal one.</summary>
        public void Play(int seat, string move)
        {
            byte[] moveText = Native.Utf8(move, nameof(move));
            Call((reply, size) => Native.palestra_match_play(handle, seat, moveText, reply, size));
        }

        /// <summary>How it ended for a seat, for <see cref="Adaptation.After"/>.</summary>
        public Result ResultOf(int seat)
        {
            IReadOnlyList<int> teams = Teams;
            if (seat < 0 || seat >= teams.Count)
            {
                throw new PalestraException(Status.BadArgument, $"the seat must be from 0 to {teams.Count - 1}, not {seat}");
            }
            if (!Over) throw new InvalidOperationException("the match is not over");
            return Winner == null ? Result.Draw : Winner == teams[seat] ? Result.Win : Result.Loss;
        }

        /// <summary>The record so far, for `palestra replay`. It gives every seat's cards away.</summary>
        public string Record() => Call((reply, size) => Native.palestra_match_record(handle, reply, size));

        /// <summary>Frees it.</summary>
        public void Dispose() => handle.Dispose();

        // It has 53 bits, so that any JSON reader holds a record's exactly.
        static ulong SecretSeed()
        {
            var bytes = new byte[sizeof(ulong)];
            using (var random = RandomNumberGenerator.Create()) random.GetBytes(bytes);
            return BitConverter.ToUInt64(bytes, 0) >> 11;
        }

        string StatusOf(string key) =>
            JsonText.Members(Call((reply, size) => Native.palestra_match_status(handle, reply, size)))[key];

        string Shown(int seat, string key) =>
            JsonText.Members(Call((reply, size) => Native.palestra_match_show(handle, seat, reply, size)))[key];

        string Call(Native.Function function)
        {
            lock (handle) return Native.Call(function);
        }
    }
}
