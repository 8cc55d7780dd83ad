using System.Collections.Generic;

namespace Palestra
{
    /// <summary>What the server's POST /v1/act answers.</summary>
    public sealed class Answer
    {
        internal Answer(string json)
        {
            Dictionary<string, string> members = JsonText.Members(json);
            Json = json;
            Move = JsonText.Unquote(members["move"]);
            if (members.TryGetValue("state", out string state)) State = JsonText.Unquote(state);
            if (members.TryGetValue("adaptation", out string adaptation)) Adaptation = Adaptation.FromJson(adaptation);
        }

        /// <summary>As the game spells it, such as "5b" or "quiero".</summary>
        public string Move { get; }

        /// <summary>The recurrent state to send with this seat's next view. Null unless one was sent.</summary>
        public string State { get; }

        /// <summary>The adaptation to send next time. Null unless the level is adaptive.</summary>
        public Adaptation Adaptation { get; }

        /// <summary>The whole answer, with whatever the game adds, such as Clash's taps.</summary>
        public string Json { get; }
    }
}
