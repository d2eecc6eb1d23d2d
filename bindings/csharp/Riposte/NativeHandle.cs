#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    internal enum HandleKind { Model, Library, World, Server, Client, ClientsWorld }

    internal sealed class NativeHandle : SafeHandle
    {
        private readonly HandleKind _kind;
        private readonly Bridge? _bridge;
        private readonly NativeHandle? _needed;

        /// <summary>It keeps <c>bridge</c> and <c>needed</c> until it is itself released.</summary>
        public NativeHandle(IntPtr value, HandleKind kind, Bridge? bridge = null,
            NativeHandle? needed = null) : base(IntPtr.Zero, true)
        {
            SetHandle(value);
            _kind = kind;
            _bridge = bridge;
            bool added = false;
            needed?.DangerousAddRef(ref added);
            _needed = needed;
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            ErrorCode code = _kind switch
            {
                HandleKind.Model => Native.rp_model_destroy(handle),
                HandleKind.Library => Native.rp_library_destroy(handle),
                HandleKind.World => Native.rp_world_destroy(handle),
                HandleKind.Server => Native.rp_server_destroy(handle),
                HandleKind.Client => Native.rp_client_destroy(handle),
                _ => ErrorCode.Ok,
            };
            // What could not be destroyed may still call back.
            if (code != ErrorCode.Ok) return false;
            _bridge?.Free();
            _needed?.DangerousRelease();
            return true;
        }
    }
}
