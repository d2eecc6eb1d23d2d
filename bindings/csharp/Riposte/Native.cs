#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>Names the C struct whose layout a struct has, for the test that compares them.</summary>
    [AttributeUsage(AttributeTargets.Struct)]
    internal sealed class NativeTypeAttribute : Attribute
    {
        public NativeTypeAttribute(string name) => Name = name;

        public string Name { get; }
    }

    internal static unsafe partial class Native
    {
        // Not "riposte", which on Windows would be this assembly's own file, Riposte.dll.
        internal const string LibraryName = "libriposte";

        /// <summary>RP_NOW.</summary>
        internal const double Now = -1e300;

        internal static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        internal static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        internal static void Check(ErrorCode code)
        {
            Bridge.RethrowAny();
            if (code != ErrorCode.Ok)
                throw new RiposteException(code, Text(rp_last_error()), Text(rp_last_error_field()));
        }

        internal static T Defaults<T>(string type) where T : unmanaged
        {
            T def;
            Scratch scratch = default;
            try
            {
                Check(rp_defaults(scratch.Text(type), &def, (nuint)sizeof(T)));
            }
            finally
            {
                scratch.Dispose();
            }
            return def;
        }
    }
}
