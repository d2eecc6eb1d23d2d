@tool
extends RefCounted
# Loads a combat file through FileAccess, which reads from an exported pack as from the project.

var error := ""
var names := {}  # Of its "rigs", "weapons" and "actions".
var paths := PackedStringArray()  # Of every file that was read.

var _scheme := ""


func _init(file: String, native: RiposteNative) -> void:
	var path := ResourceUID.ensure_path(file)
	if path.contains("://"):
		_scheme = path.get_slice("://", 0) + "://"
	var loaded: Variant = native.load(path.trim_prefix(_scheme), _read)
	if loaded == null:
		error = _scheme + native.error()
	else:
		names = loaded


func _read(path: String) -> Variant:
	var file := FileAccess.open(_scheme + path, FileAccess.READ)
	if file == null:
		return error_string(FileAccess.get_open_error()).to_lower()
	paths.append(_scheme + path)
	return file.get_buffer(file.get_length())
