@tool
extends EditorExportPlugin
# Godot exports no TOML, and only its own conversion of a glTF. This adds each of the project's
# combat files, and every file that it names.

const CombatFile := preload("combat_file.gd")

var _added := {}


func _get_name() -> String:
	return "Riposte"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	_search("res://")


func _search(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file_name in DirAccess.get_files_at(folder):
		if file_name.get_extension().to_lower() == "toml":
			_add(folder.path_join(file_name))
	for child in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			_search(folder.path_join(child))


func _add(path: String) -> void:
	var file := CombatFile.new(path, RiposteNative.new())
	if not file.error.is_empty():
		# It may be some other tool's, or make sense only where it is included.
		print("Riposte does not export %s as a combat file: %s" % [path, file.error])
		return
	for needed in file.paths:
		if not _added.has(needed):
			_added[needed] = true
			add_file(needed, FileAccess.get_file_as_bytes(needed), false)
