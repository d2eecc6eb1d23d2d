@tool
extends EditorPlugin

const Exporter := preload("exporter.gd")

var _exporter := Exporter.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	EditorInterface.get_inspector().property_edited.connect(_on_property_edited)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	EditorInterface.get_inspector().property_edited.disconnect(_on_property_edited)


# Actors warn of these properties of other nodes, which have no signal for a change.
func _on_property_edited(property: String) -> void:
	if property in ["callback_mode_process", "modifier_callback_mode_process", "combat_file"]:
		get_tree().call_group(RiposteActor._GROUP, &"update_configuration_warnings")
