#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Riposte
{
    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>
    /// Leads C's callbacks to one of the game's objects. They are static methods with blittable
    /// arguments, which need no code to be made at run time.
    /// </summary>
    internal sealed unsafe class Bridge
    {
        private static readonly RayCallback s_castRay = CastRay;
        private static readonly CapsuleCallback s_castCapsule = CastCapsule;
        private static readonly ReadCallback s_read = Read;

        // An exception may not pass through C, so it waits here until the call returns.
        [ThreadStatic] private static ExceptionDispatchInfo? s_thrown;

        private readonly object _target;
        private GCHandle _self;  // Weak, or a level that refers to its world would keep it for ever.
        private IntPtr _answer;
        private int _answerBytes;

        public Bridge(object target)
        {
            _target = target;
            _self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte RayCallback(IntPtr user, Position* from, Position* to, rp_level_hit* hit);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte CapsuleCallback(IntPtr user, Position* a, Position* b, float radius,
            Vec3* travel, rp_level_hit* hit);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte ReadCallback(IntPtr user, byte* path, IntPtr* bytes, nuint* count);

        public static void RethrowAny()
        {
            ExceptionDispatchInfo? thrown = s_thrown;
            s_thrown = null;
            thrown?.Throw();
        }

        public rp_level AsLevel() => new()
        {
            user = (void*)GCHandle.ToIntPtr(_self),
            cast_ray = (void*)Marshal.GetFunctionPointerForDelegate(s_castRay),
            cast_capsule = (void*)Marshal.GetFunctionPointerForDelegate(s_castCapsule),
        };

        public rp_file_reader AsReader() => new()
        {
            user = (void*)GCHandle.ToIntPtr(_self),
            read = (void*)Marshal.GetFunctionPointerForDelegate(s_read),
        };

        public void Free()
        {
            _self.Free();
            Marshal.FreeHGlobal(_answer);
        }

        /// <summary>Null once a callback has thrown, so that the game is not called again.</summary>
        private static Bridge? Of(IntPtr user) =>
            s_thrown is null ? (Bridge?)GCHandle.FromIntPtr(user).Target : null;

        private static byte Fail(Exception exception)
        {
            s_thrown = ExceptionDispatchInfo.Capture(exception);
            return 0;
        }

        [MonoPInvokeCallback(typeof(RayCallback))]
        private static byte CastRay(IntPtr user, Position* from, Position* to, rp_level_hit* hit)
        {
            try
            {
                return Native.Flag(Of(user) is { _target: ILevel level } bridge &&
                    level.CastRay(*from, *to, out LevelHit found) && bridge.Answer(found, hit));
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(CapsuleCallback))]
        private static byte CastCapsule(IntPtr user, Position* a, Position* b, float radius,
            Vec3* travel, rp_level_hit* hit)
        {
            try
            {
                return Native.Flag(Of(user) is { _target: ILevel level } bridge &&
                    level.CastCapsule(*a, *b, radius, *travel, out LevelHit found) &&
                    bridge.Answer(found, hit));
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(ReadCallback))]
        private static byte Read(IntPtr user, byte* path, IntPtr* bytes, nuint* count)
        {
            try
            {
                if (Of(user) is not { _target: IFileReader reader } bridge) return 0;
                if (reader.Read(Native.Text(path)) is not byte[] file) return 0;
                file.AsSpan().CopyTo(bridge.Room(file.Length));
                *bytes = bridge._answer;
                *count = (nuint)file.Length;
                return 1;
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
        }

        private bool Answer(in LevelHit found, rp_level_hit* hit)
        {
            ReadOnlySpan<char> surface = found.Surface.AsSpan();
            Span<byte> room = Room(Encoding.UTF8.GetMaxByteCount(surface.Length) + 1);
            room[Encoding.UTF8.GetBytes(surface, room)] = 0;
            hit->point = found.Point;
            hit->normal = found.Normal;
            hit->fraction = found.Fraction;
            hit->surface = (byte*)_answer;
            return true;
        }

        private Span<byte> Room(int bytes)
        {
            if (bytes > _answerBytes)
            {
                IntPtr larger = Marshal.AllocHGlobal(bytes);
                Marshal.FreeHGlobal(_answer);
                _answer = larger;
                _answerBytes = bytes;
            }
            return new Span<byte>((void*)_answer, bytes);
        }
    }
}
