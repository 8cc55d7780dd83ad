using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Palestra
{
    internal sealed class PlayerHandle : SafeHandle
    {
        public PlayerHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal void Own(IntPtr opened) => SetHandle(opened);

        protected override bool ReleaseHandle()
        {
            Native.palestra_close(handle);
            return true;
        }
    }

    internal sealed class MatchHandle : SafeHandle
    {
        public MatchHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal void Own(IntPtr opened) => SetHandle(opened);

        protected override bool ReleaseHandle()
        {
            Native.palestra_match_close(handle);
            return true;
        }
    }

    // palestra.h. Only numbers, byte arrays and handles cross, and nothing calls back or is made by reflection, so
    // IL2CPP and its stripping need no annotation.
    internal static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "palestra";
#endif
        const CallingConvention C = CallingConvention.Cdecl;
        const int FirstCapacity = 16384;

        [ThreadStatic] static byte[] buffer;

        internal delegate Status Function(byte[] reply, UIntPtr capacity);

        // Gives the function's reply, or throws its message.
        internal static string Call(Function function)
        {
            buffer = buffer ?? new byte[FirstCapacity];
            Status status;
            while ((status = function(buffer, (UIntPtr)buffer.Length)) == Status.ReplyTooLong)
            {
                buffer = new byte[checked(4 * buffer.Length)];
            }
            string reply = Encoding.UTF8.GetString(buffer, 0, Array.IndexOf(buffer, (byte)0));
            if (status != Status.Ok) throw new PalestraException(status, reply);
            return reply;
        }

        // Text as C takes it. Null stays null, and the library says where it cannot be.
        internal static byte[] Utf8(string text, string name)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0)
            {
                throw new PalestraException(Status.BadArgument, "'" + name + "' holds a zero character");
            }
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status palestra_open(
            byte[] game, byte[] name, byte[] level, out IntPtr player, [Out] byte[] reply, UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status palestra_open_policy(
            byte[] bytes, UIntPtr size, byte[] level, out IntPtr player, [Out] byte[] reply, UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status palestra_ask(
            PlayerHandle player, byte[] request, [Out] byte[] reply, UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status palestra_explain_with_state(
            PlayerHandle player, byte[] view, ulong seed, byte[] state, [Out] byte[] reply, UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern void palestra_close(IntPtr player);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status palestra_match_open(
            byte[] game, byte[] rules, ulong seed, out IntPtr match, [Out] byte[] reply, UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status palestra_match_status(MatchHandle match, [Out] byte[] reply, UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status palestra_match_show(
            MatchHandle match, int seat, [Out] byte[] reply, UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status palestra_match_view(
            MatchHandle match, int seat, [Out] byte[] reply, UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status palestra_match_play(
            MatchHandle match, int seat, byte[] move, [Out] byte[] reply, UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status palestra_match_record(MatchHandle match, [Out] byte[] reply, UIntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern void palestra_match_close(IntPtr match);
    }
}
