using System;
using System.Collections.Generic;
using System.Globalization;

namespace Palestra
{
    /// <summary>
    /// A bot or a trained policy. It remembers nothing, and threads may ask it at once. Bad input throws
    /// <see cref="PalestraException"/>, and the player stays usable.
    /// </summary>
    public sealed class Player : IDisposable
    {
        readonly PlayerHandle handle = new PlayerHandle();

        Player(IntPtr opened) => handle.Own(opened);

        /// <summary>One that is built in.</summary>
        /// <param name="game">Such as "truco".</param>
        /// <param name="name">A bot, or "champion", which may have a level and a style: "champion:hard:bold".</param>
        public static Player Open(string game, string name = "champion")
        {
            byte[] gameText = Native.Utf8(game, nameof(game)), nameText = Native.Utf8(name, nameof(name));
            IntPtr opened = IntPtr.Zero;
            Native.Call((reply, size) => Native.palestra_open(gameText, nameText, null, out opened, reply, size));
            return new Player(opened);
        }

        /// <summary>A policy from the contents of its file, which says what game it plays.</summary>
        /// <param name="policy">The bytes, as of a TextAsset. They are copied.</param>
        /// <param name="level">A level, a style or both: "easy", "0.35", "adaptive", "bold" or "hard:bold".</param>
        public static Player Load(byte[] policy, string level = null)
        {
            byte[] levelText = Native.Utf8(level, nameof(level));
            var length = (UIntPtr)(policy?.Length ?? 0);
            IntPtr opened = IntPtr.Zero;
            Native.Call((reply, size) => Native.palestra_open_policy(policy, length, levelText, out opened, reply, size));
            return new Player(opened);
        }

        /// <summary>The move that the server would give.</summary>
        /// <param name="view">A seat's view in JSON, as from <see cref="Match.View"/>.</param>
        /// <param name="seed">From 0. The same view and seed give the same move. Without one, it draws its own.</param>
        /// <param name="level">"easy", "normal", "hard", "expert", "adaptive", or a number such as "0.35".</param>
        /// <param name="style">"bold", "cautious" or "bluffer".</param>
        /// <param name="adaptation">For the adaptive level: the last one answered for this person.</param>
        /// <param name="state">For a recurrent policy: "" when a match starts, and then the last one answered.</param>
        public Answer Act(
            string view, long? seed = null, string level = null, string style = null, Adaptation adaptation = null,
            string state = null)
        {
            var members = new Dictionary<string, string>
            {
                ["seed"] = seed?.ToString(CultureInfo.InvariantCulture),
                ["level"] = JsonText.Quote(level),
                ["style"] = JsonText.Quote(style),
                ["state"] = JsonText.Quote(state),
                ["adaptation"] = adaptation?.ToJson(),
                ["view"] = JsonText.OneValue(view, nameof(view)),
            };
            byte[] request = Native.Utf8(JsonText.Object(members), nameof(view));
            return new Answer(Native.Call((reply, size) => Native.palestra_ask(handle, request, reply, size)));
        }

        /// <summary>A JSON object with the move for this seed, and the reasons. They give its cards away.</summary>
        public string Explain(string view, ulong seed, string state = "")
        {
            byte[] viewText = Native.Utf8(view, nameof(view)), stateText = Native.Utf8(state, nameof(state));
            return Native.Call(
                (reply, size) => Native.palestra_explain_with_state(handle, viewText, seed, stateText, reply, size));
        }

        /// <summary>Frees it, once the calls in progress have ended.</summary>
        public void Dispose() => handle.Dispose();
    }
}
