using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Versioning;
using System.Text.RegularExpressions;
using Riposte;

namespace Tests;

internal static class Interop
{
    private const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    private const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    private static readonly Assembly s_binding = typeof(World).Assembly;

    private static CustomAttributeData? Attribute(MemberInfo member, string name) =>
        member.CustomAttributes.SingleOrDefault(attribute => attribute.AttributeType.Name == name);

    private static bool IsBlittable(Type type) =>
        type.IsPointer || type.IsEnum || type == typeof(void) || (type.IsPrimitive
            ? type != typeof(bool) && type != typeof(char)
            : type.IsValueType && type.GetFields(Fields).All(field => IsBlittable(field.FieldType)));

    private static IEnumerable<Type> Signature(MethodInfo method) =>
        method.GetParameters().Select(parameter => parameter.ParameterType).Append(method.ReturnType);

    /// <summary>Prints the runtime's layouts as assertions, for a compiler to hold against the header.</summary>
    public static void Layouts()
    {
        Console.WriteLine("#include <riposte.h>");
        int structs = 0;
        foreach (Type type in s_binding.GetTypes())
        {
            if (Attribute(type, "NativeTypeAttribute")?.ConstructorArguments[0].Value is not string name) continue;
            ++structs;
            Expect.That(IsBlittable(type));
            Console.WriteLine($"static_assert(sizeof({name}) == {Marshal.SizeOf(type)});");
            foreach (FieldInfo field in type.GetFields(Fields))
            {
                string member = Regex.Replace(field.Name, "(?<=[a-z])[A-Z]", "_$0").TrimStart('_').ToLowerInvariant();
                Type held = field.FieldType.IsEnum ? field.FieldType.GetEnumUnderlyingType() : field.FieldType;
                Console.WriteLine($"static_assert(offsetof({name}, {member}) == {Marshal.OffsetOf(type, field.Name)});");
                Console.WriteLine($"static_assert(sizeof({name}::{member}) == {Marshal.SizeOf(held)});");
            }
        }
        // All but the allocator and the job system.
        string header = File.ReadAllText("include/riposte.h");
        Expect.Equal(structs, Regex.Count(header, @"typedef struct \w+ \{") - 2);
        Console.WriteLine($"static_assert(RP_LARGEST_DATAGRAM == {Client.LargestDatagram});");
    }

    public static void IsFitForAheadOfTimeBuilds()
    {
        Expect.Equal(s_binding.GetCustomAttribute<TargetFrameworkAttribute>()?.FrameworkName, ".NETStandard,Version=v2.1");
        Expect.Equal(s_binding.GetReferencedAssemblies().Single().Name, "netstandard");

        MethodInfo[] imports = s_binding.GetTypes().SelectMany(type => type.GetMethods(Statics))
            .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToArray();
        Expect.Equal(imports.Length, Regex.Count(File.ReadAllText("include/riposte.h"), "\nRP_API "));
        foreach (MethodInfo import in imports)
        {
            Marshal.Prelink(import);
            Expect.That(Signature(import).All(type => IsBlittable(type) || type.IsSubclassOf(typeof(SafeHandle))));
        }

        Delegate[] callbacks = s_binding.GetTypes().Where(type => !type.IsGenericType)
            .SelectMany(type => type.GetFields(Statics)).Where(field => field.FieldType.IsSubclassOf(typeof(Delegate)))
            .Select(field => (Delegate)field.GetValue(null)!).ToArray();
        Expect.Equal(callbacks.Length, s_binding.GetTypes().Count(type => type.IsSubclassOf(typeof(Delegate))));
        Expect.That(callbacks.Length > 0);
        foreach (Delegate callback in callbacks)
        {
            Expect.That(callback.Method.IsStatic && Signature(callback.Method).All(IsBlittable));
            Expect.Equal(Attribute(callback.Method, "MonoPInvokeCallbackAttribute")?.ConstructorArguments[0].Value, callback.GetType());
        }
    }
}
