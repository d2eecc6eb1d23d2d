// Written by generator/generate.py from riposte.h. Change those, not this.
#nullable enable
using System;

namespace Riposte
{
    public sealed unsafe partial class Library
    {
        /// <summary>Equal for two libraries whose data is the same, on any machine.</summary>
        public ulong Fingerprint
        {
            get
            {
                ulong result;
                Native.Check(Native.rp_library_fingerprint(Handle, &result));
                return result;
            }
        }

        /// <summary>The offset <c>seconds</c> after a shake began; zero before it and after its
        /// end.</summary>
        public ShakeOffset ShakeOffset(string shake, double seconds)
        {
            ShakeOffset result;
            Scratch scratch = default;
            try
            {
                Native.Check(Native.rp_library_shake_offset(Handle, scratch.Text(shake), seconds, &result));
            }
            finally
            {
                scratch.Dispose();
            }
            return result;
        }
    }
}
