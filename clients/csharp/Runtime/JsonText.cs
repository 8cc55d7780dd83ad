using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Palestra
{
    // Cuts JSON into the texts of its parts, and joins them. Unity and Mono share no JSON library, and a game should be
    // free to read views with its own. This checks little: the C library reads all that a caller gives.
    internal static class JsonText
    {
        // The items of a list, or the keys and values of an object in turn.
        internal static List<string> Parts(string json)
        {
            var parts = new List<string>();
            int start = 0;
            Scan(json, (at, depth) =>
            {
                if (depth != 1) return;
                bool opens = json[at] == '{' || json[at] == '[';
                string part = opens ? "" : json.Substring(start, at - start).Trim();
                if (part.Length > 0) parts.Add(part);
                start = at + 1;
            });
            return parts;
        }

        internal static Dictionary<string, string> Members(string json)
        {
            List<string> parts = Parts(json);
            var members = new Dictionary<string, string>();
            for (int key = 0; key + 1 < parts.Count; key += 2) members[Unquote(parts[key])] = parts[key + 1];
            return members;
        }

        // Whether `Members` gives all of it.
        internal static bool IsObject(string json)
        {
            List<string> parts = Parts(json);
            return Regex.IsMatch(json, @"\A\{.*\}\z", RegexOptions.Singleline) && parts.Count % 2 == 0
                && parts.Where((part, at) => at % 2 == 0).All(key => Regex.IsMatch(key, @"\A""\w*""\z"));
        }

        // Leaves out the members that are null.
        internal static string Object(IEnumerable<KeyValuePair<string, string>> members)
        {
            var written = members.Where(one => one.Value != null).Select(one => Quote(one.Key) + ":" + one.Value);
            return "{" + string.Join(",", written) + "}";
        }

        // A caller's JSON goes into a request as it is, and so must not run on into the request's other members.
        internal static string OneValue(string json, string name)
        {
            if (json == null) throw new PalestraException(Status.BadArgument, "'" + name + "' is null");
            Scan(json, (at, depth) =>
            {
                if (depth > 0) return;
                throw new PalestraException(Status.BadJson, $"'{name}' is not valid JSON: it has a stray '{json[at]}'");
            });
            return json;
        }

        internal static string Quote(string text)
        {
            if (text == null) return null;
            return '"' + Regex.Replace(text, @"[""\\\x00-\x1f]", found => $"\\u{(int)found.Value[0]:x4}") + '"';
        }

        // JSON's escapes are among those of a regular expression.
        internal static string Unquote(string json) => Regex.Unescape(json.Substring(1, json.Length - 2));

        internal static int Integer(string json) => int.Parse(json, CultureInfo.InvariantCulture);

        // Visits each bracket, comma and colon outside the strings. A bracket has the depth of what it holds.
        static void Scan(string json, System.Action<int, int> visit)
        {
            bool quoted = false;
            for (int at = 0, depth = 0; at < json.Length; ++at)
            {
                char sign = json[at];
                if (sign == '"') quoted = !quoted;
                else if (quoted) at += sign == '\\' ? 1 : 0;
                else if (sign == '{' || sign == '[') visit(at, ++depth);
                else if (sign == '}' || sign == ']') visit(at, depth--);
                else if (sign == ',' || sign == ':') visit(at, depth);
            }
        }
    }
}
