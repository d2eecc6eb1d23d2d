@tool
extends SceneTree
# Runs each test_ method of one suite, on a new instance. Arguments: the suite, and optionally a
# part of the methods' names.


func _initialize() -> void:
	await run(self)


static func run(tree: SceneTree) -> void:
	await tree.process_frame
	var arguments := OS.get_cmdline_user_args()
	var script := load("res://tests/%s_test.gd" % arguments[0]) as GDScript
	if script == null or not script.can_instantiate():
		tree.quit(1)
		return
	var ran := 0
	for method in script.get_script_method_list():
		var test: String = method.name
		if not test.begins_with("test_") or (arguments.size() > 1 and arguments[1] not in test):
			continue
		var suite: Suite = script.new()
		tree.root.add_child(suite)
		print(test)
		await suite.set_tick_rate(60)
		await suite.call(test)
		if suite.checks == 0:
			push_error("%s checked nothing" % test)
		suite.free()
		ran += 1
	tree.quit(0 if ran > 0 else 1)
