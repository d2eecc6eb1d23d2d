@tool
extends EditorPlugin

const Runner := preload("runner.gd")


func _ready() -> void:
	await EditorInterface.get_resource_filesystem().sources_changed # The first scan is over.
	await Runner.run(get_tree())
