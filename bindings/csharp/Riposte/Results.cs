// Results are copied into managed memory that is used again, so a span that is kept too long shows
// newer values and never freed memory.
#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Riposte
{
    /// <summary>Makes each name into a string once.</summary>
    internal sealed unsafe class TextCache
    {
        // Actors' keys and messages are endless, so it starts again when it is full.
        private const int MostTexts = 1 << 14;

        private readonly Dictionary<long, (byte[] Bytes, string Text)> _known = new();

        public string Find(byte* text)
        {
            if (text == null || *text == 0) return "";
            long hash = 0;
            int length = 0;
            for (; text[length] != 0; ++length) hash = unchecked((hash ^ text[length]) * 0x100000001b3);
            var bytes = new ReadOnlySpan<byte>(text, length);
            lock (_known)  // Threads may share a model.
            {
                if (_known.TryGetValue(hash, out var known) && bytes.SequenceEqual(known.Bytes))
                    return known.Text;
                if (_known.Count == MostTexts) _known.Clear();
                return (_known[hash] = (bytes.ToArray(), Encoding.UTF8.GetString(bytes))).Text;
            }
        }
    }

    internal struct Pool<T>
    {
        private T[]? _items;
        private int _used;

        public void Clear() => _used = 0;

        public Memory<T> Take(nuint count)
        {
            int length = checked((int)count);
            if (length == 0) return default;
            // What was taken before stays in the old array.
            if (_items is null || _used + length > _items.Length)
                _items = new T[Math.Max(16, checked(2 * (_used + length)))];
            _used += length;
            return new Memory<T>(_items, _used - length, length);
        }
    }

    /// <summary>The text and the inner lists of one call's results.</summary>
    internal unsafe class Results
    {
        private Pool<DataEntry> _data;
        private Pool<byte> _bytes;

        public Results(TextCache cache) => Cache = cache;

        public TextCache Cache { get; }

        public string Text(byte* text) => Cache.Find(text);

        public ReadOnlyMemory<byte> List(byte* first, nuint count)
        {
            Memory<byte> bytes = _bytes.Take(count);
            new ReadOnlySpan<byte>(first, bytes.Length).CopyTo(bytes.Span);
            return bytes;
        }

        public ReadOnlyMemory<DataEntry> List(rp_data_entry* first, nuint count)
        {
            Memory<DataEntry> entries = _data.Take(count);
            for (int i = 0; i < entries.Length; ++i) entries.Span[i] = new DataEntry(first[i], this);
            return entries;
        }

        protected void Clear()
        {
            _data.Clear();
            _bytes.Clear();
        }
    }

    internal sealed class Results<T> : Results
    {
        private Pool<T> _items;

        public Results(Results texts) : base(texts.Cache) { }

        public Span<T> Begin(nuint count)
        {
            Clear();
            _items.Clear();
            return _items.Take(count).Span;
        }
    }
}
