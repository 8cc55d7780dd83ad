using System.Collections.Generic;
using System.Globalization;

namespace Palestra
{
    /// <summary>How a match ended for the person.</summary>
    public enum Result
    {
        /// <summary>The person's team won.</summary>
        Win,
        /// <summary>The person's team lost.</summary>
        Loss,
        /// <summary>Nobody won.</summary>
        Draw,
    }

    /// <summary>What the adaptive level knows of one person. It never changes: keep the latest.</summary>
    public sealed class Adaptation
    {
        readonly string json;

        Adaptation(string json)
        {
            this.json = json;
        }

        /// <summary>Of somebody who has not played yet.</summary>
        public static Adaptation Newcomer { get; } = new Adaptation("{}");

        /// <summary>From -1 to 1, as of the last answer. Null for a newcomer.</summary>
        public double? Level
        {
            get
            {
                JsonText.Members(json).TryGetValue("level", out string level);
                bool known = double.TryParse(level, NumberStyles.Float, CultureInfo.InvariantCulture, out double number);
                return known ? number : (double?)null;
            }
        }

        /// <summary>Reads what <see cref="ToJson"/> gave. The player that it is sent to checks the values.</summary>
        public static Adaptation FromJson(string json)
        {
            string text = JsonText.OneValue(json, "adaptation").Trim();
            if (!JsonText.IsObject(text))
            {
                throw new PalestraException(Status.BadJson, "'adaptation' is not a JSON object");
            }
            return new Adaptation(text);
        }

        /// <summary>To store between sessions, as in PlayerPrefs.</summary>
        public string ToJson() => json;

        /// <summary>With the result of a match that has ended, which moves the level at the next answer.</summary>
        public Adaptation After(Result result)
        {
            Dictionary<string, string> members = JsonText.Members(json);
            List<string> results = JsonText.Parts(members.TryGetValue("results", out string known) ? known : "[]");
            results.Add(JsonText.Quote(result.ToString().ToLowerInvariant()));
            members["results"] = "[" + string.Join(",", results) + "]";
            return new Adaptation(JsonText.Object(members));
        }
    }
}
