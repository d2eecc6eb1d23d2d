#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Riposte
{
    /// <summary>
    /// Room for one call's arguments as C takes them: on the stack, and past that in native memory,
    /// so that it makes no garbage.
    /// </summary>
    internal unsafe ref struct Scratch
    {
        private const int Words = 64;

        private fixed long _stack[Words];
        private int _wordsUsed;
        private IntPtr _lastBlock;  // Each begins with the address of the one before.
        private Bridge? _bridge;

        public static T Item<T>(T[] items, int index) => items[index] ??
            throw new ArgumentException($"Item {index} of a list of {typeof(T).Name} is null.");

        public T* Room<T>(Array? items) where T : unmanaged =>
            items is null ? null : (T*)Take(checked(items.Length * sizeof(T)));

        public T* Keep<T>(T value) where T : unmanaged
        {
            var room = (T*)Take(sizeof(T));
            *room = value;
            return room;
        }

        public T* List<T>(T[]? items) where T : unmanaged
        {
            T* room = Room<T>(items);
            items?.AsSpan().CopyTo(new Span<T>(room, items.Length));
            return room;
        }

        public byte** List(string[]? texts)
        {
            var room = (byte**)Room<IntPtr>(texts);
            for (int i = 0; i < texts?.Length; ++i) room[i] = Text(texts[i]);
            return room;
        }

        public byte* Text(string? text)
        {
            if (text is null) return null;
            if (text.Contains('\0', StringComparison.Ordinal))
                throw new ArgumentException("Text for Riposte may not hold a zero character.");
            int length = Encoding.UTF8.GetByteCount(text);
            var room = (byte*)Take(checked(length + 1));
            room[Encoding.UTF8.GetBytes(text.AsSpan(), new Span<byte>(room, length))] = 0;
            return room;
        }

        public rp_level* Lend(ILevel? level) =>
            level is null ? null : Keep((_bridge = new Bridge(level)).AsLevel());

        public rp_file_reader* Lend(IFileReader? reader) =>
            reader is null ? null : Keep((_bridge = new Bridge(reader)).AsReader());

        /// <summary>For callbacks that outlast the call. The taker frees it.</summary>
        public Bridge? TakeBridge()
        {
            Bridge? bridge = _bridge;
            _bridge = null;
            return bridge;
        }

        public void Dispose()
        {
            TakeBridge()?.Free();
            while (_lastBlock != IntPtr.Zero)
            {
                IntPtr block = _lastBlock;
                _lastBlock = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
        }

        private void* Take(int bytes)
        {
            int words = bytes / sizeof(long) + 1;
            if (words <= Words - _wordsUsed)
            {
                _wordsUsed += words;
                // A ref struct is on the stack, so the address outlives the pin.
                fixed (long* stack = _stack) return stack + _wordsUsed - words;
            }
            IntPtr block = Marshal.AllocHGlobal(checked(bytes + sizeof(long)));
            *(IntPtr*)block = _lastBlock;
            _lastBlock = block;
            return (long*)block + 1;
        }
    }
}
