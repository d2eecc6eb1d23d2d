#nullable enable
using System;

namespace Riposte
{
    /// <summary>A call that Riposte refused. The message says why.</summary>
    public sealed class RiposteException : Exception
    {
        internal RiposteException(ErrorCode code, string message, string field) : base(message)
        {
            Code = code;
            Field = field;
        }

        public ErrorCode Code { get; }

        /// <summary>The keys that lead to a fault in a definition, joined by dots; or empty.</summary>
        public string Field { get; }
    }
}
