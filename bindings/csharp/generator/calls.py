"""C# for the header's functions: the imports, and a method for each call on a handle."""

from header import Declaration, Header, Variable
from spelling import (HANDLES, block, camel, is_count, is_plain, managed, native, pascal,
                      summary)

DEFAULTS = {
    "when": "null", "options": "null", "cut": "false", "space": "PoseSpace.Parent",
    "by": "default", "ignore": "default", "damageRow": '""', "why": '""',
}
PROPERTIES = [
    "rp_model_bone_count", "rp_model_clip_count", "rp_library_fingerprint", "rp_world_now",
    "rp_world_simulated", "rp_client_state", "rp_client_actor",
]


def imported(header: Header, function: Declaration) -> list[str]:
    def kind(parameter: Variable) -> str:
        # A handle is destroyed from its SafeHandle's release, when only the number is left.
        live = parameter.base in HANDLES and not function.name.endswith("_destroy")
        return "NativeHandle" if live and parameter.stars == 1 else native(header, parameter)

    parameters = ", ".join(f"{kind(p)} {p.name}" for p in function.members)
    returns = native(header, Variable(function.returns, ""))
    return ["[DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, "
            "ExactSpelling = true)]",
            f"internal static extern {returns} {function.name}({parameters});", ""]


def is_by_hand(function: Declaration) -> bool:
    """Handles.cs has what makes or ends a handle."""
    return function.name.endswith(("_destroy", "_settings")) or any(
        p.base in HANDLES and p.stars == 2 for p in function.members)


class Method:
    def __init__(self, header: Header, function: Declaration) -> None:
        self.header = header
        self.function = function
        self.name = pascal(function.name.removeprefix(function.members[0].base + "_"))
        self.returns = "void"
        self.fields: list[str] = []
        self.parameters: list[tuple[str, str]] = []
        self.arguments = ["Handle"]
        self.before: list[str] = []
        self.pins: list[str] = []
        self.after: list[str] = []
        rest = function.members[1:]
        while rest:
            first = rest.pop(0)
            if rest and is_count(rest[0]):
                self.take_span(first)
                rest.pop(0)
            elif rest and rest[0].name == "count":
                self.give_list(first, sized=len(rest) == 2)
                break
            elif first.stars and "const" not in first.type:
                self.give(first, sized=bool(rest))
                break
            else:
                self.take(first)

    def take_span(self, items: Variable) -> None:
        name, item = camel(items.name), managed(items.base)
        self.parameters.append((f"{'ReadOnly' if 'const' in items.type else ''}Span<{item}>", name))
        self.pins.append(f"fixed ({item}* {name}Start = {name})")
        self.arguments += [f"{name}Start", f"(nuint){name}.Length"]

    def take(self, parameter: Variable) -> None:
        name, kind = camel(parameter.name), managed(parameter.base)
        argument = name
        if name == "when":
            kind, argument = "double?", "when ?? Native.Now"
        elif parameter.base == "rp_bool":
            argument = f"Native.Flag({name})"
        elif parameter.base == "char":
            argument = f"scratch.Text({name})"
        elif parameter.stars:
            kind += "?" if name == "options" else ""
            argument = f"{name} is null ? null : scratch.Keep({name}.ToNative(ref scratch))"
        self.parameters.append((kind, name))
        self.arguments.append(argument)

    def give(self, out: Variable, sized: bool) -> None:
        kind = native(self.header, out)[:-1]
        self.returns = managed(out.base)
        self.before.append(f"{kind} result;")
        self.arguments += ["&result", *([f"(nuint)sizeof({kind})"] if sized else [])]
        simple = {"rp_bool": "result != 0", "size_t": "checked((int)result)"}
        if is_plain(self.header, out.base) or out.base in simple:
            self.after = [f"return {simple.get(out.base, 'result')};"]
        else:
            self.after = [f"var report = new {self.returns}(result, Texts);", "GC.KeepAlive(this);",
                          "return report;"]

    def give_list(self, out: Variable, sized: bool) -> None:
        kind, item = native(self.header, out)[:-2], managed(out.base)
        shelf = f"_{self.name[0].lower()}{self.name[1:]}"
        self.fields = [f"private Results<{item}>? {shelf};", ""]
        self.returns = f"ReadOnlySpan<{item}>"
        self.before += [f"{kind}* first;", "nuint count;"]
        self.arguments += ["&first", "&count", *([f"(nuint)sizeof({kind})"] if sized else [])]
        value = f"new {item}(first[i], {shelf})"
        if out.base == "char":
            value = f"{shelf}.Text(first[i])"
        elif is_plain(self.header, out.base):
            value = "first[i]"
        self.after = [f"{shelf} ??= new Results<{item}>(Texts);",
                      f"Span<{item}> items = {shelf}.Begin(count);",
                      f"for (int i = 0; i < items.Length; ++i) items[i] = {value};",
                      "GC.KeepAlive(this);", "return items;"]

    def signature(self) -> str:
        spelled: list[str] = []
        trailing = True
        for kind, name in reversed(self.parameters):
            trailing = trailing and name in DEFAULTS
            spelled.insert(0, f"{kind} {name}" + (f" = {DEFAULTS[name]}" if trailing else ""))
        return f"public {self.returns} {self.name}({', '.join(spelled)})"

    def lines(self) -> list[str]:
        call = [f"Native.Check(Native.{self.function.name}({', '.join(self.arguments)}));"]
        for pin in self.pins:
            call = block(pin, call)[:-1]
        if any("scratch" in argument for argument in self.arguments):
            call = ["Scratch scratch = default;", *block("try", call)[:-1],
                    *block("finally", ["scratch.Dispose();"])[:-1]]
        body = self.before + call + self.after
        about = self.fields + summary(self.function.doc)
        if self.function.name in PROPERTIES:
            return about + block(f"public {self.returns} {self.name}", block("get", body))
        return about + block(self.signature(), body)


def files(header: Header) -> dict[str, list[str]]:
    functions = header.functions.values()
    imports = [line for function in functions for line in imported(header, function)]
    made = {"NativeCalls": block("internal static unsafe partial class Native", imports)}
    for handle in HANDLES:
        methods = [
            line for function in functions
            if function.members and function.members[0].type == f"{handle}*"
            and not is_by_hand(function)
            for line in Method(header, function).lines()
        ]
        name = managed(handle)
        made[name] = block(f"public sealed unsafe partial class {name}", methods)
    return made
