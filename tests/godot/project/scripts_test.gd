extends Suite
# Run with warnings.cfg, under which a script with a warning does not load.


func test_every_script_loads() -> void:
	_load_all("res://")


func test_the_warnings_are_errors() -> void:
	var warning := "debug/gdscript/warnings/untyped_declaration"
	check_equal(ProjectSettings.get_setting(warning), 2)


func _load_all(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			check(load(folder.path_join(file)) != null, "%s loads" % file)
	for child in DirAccess.get_directories_at(folder):
		_load_all(folder.path_join(child))
