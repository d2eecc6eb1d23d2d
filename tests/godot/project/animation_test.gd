extends Suite
# Skeletons posed by players, trees and modifiers, against `riposte run`.

const EXACT := 0.0001 # Seconds: 2 mm at 20 m/s.

var hits: Array[RiposteEvent]
var hero: Puppet


class Hoist extends SkeletonModifier3D:
	func _process_modification_with_delta(_delta: float) -> void:
		get_skeleton().set_bone_pose_position(0, Vector3.UP * 5.0)


func _stage(rate: int) -> void:
	await set_tick_rate(rate)
	hits = record(add_world(Puppet.COMBAT).hit)
	hero = Melee.populate(self)
	hero.animation_actions = {&"slash": &"slash"}


func _slash() -> void:
	await seconds(Melee.START)
	hero.play(&"slash")
	await seconds(Melee.DURATION)


func _error() -> float:
	var error := Melee.worst_error(hits, Melee.run_reference("slash"))
	print("  off by up to %.3f ms" % (1000.0 * error))
	return error


func _add_tree(tree_root: AnimationRootNode) -> AnimationTree:
	hero.player.active = false
	var tree := AnimationTree.new()
	tree.tree_root = tree_root
	tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	tree.add_animation_library(&"", hero.player.get_animation_library(&""))
	hero.player.add_sibling(tree)
	hero.animation = tree
	return tree


static func _leaf(clip: StringName) -> AnimationNodeAnimation:
	var leaf := AnimationNodeAnimation.new()
	leaf.animation = clip
	return leaf


func _add_one_shot() -> AnimationTree:
	var graph := AnimationNodeBlendTree.new()
	graph.add_node(&"run", _leaf(&"run"))
	graph.add_node(&"slash", _leaf(&"slash"))
	graph.add_node(&"shot", AnimationNodeOneShot.new())
	graph.connect_node(&"shot", 0, &"run")
	graph.connect_node(&"shot", 1, &"slash")
	graph.connect_node(&"output", 0, &"shot")
	return _add_tree(graph)


func test_a_clip_gives_the_exact_arc_at_10_ticks() -> void:
	await _stage(10)
	await _slash()
	check(_error() < EXACT, "the hits are exact")


func test_poses_alone_do_not() -> void:
	await _stage(10)
	hero.exact_arcs = false
	await _slash()
	check(_error() > 10.0 * EXACT, "the hits stray")


func test_a_state_machine_is_followed() -> void:
	await _stage(10)
	var machine := AnimationNodeStateMachine.new()
	machine.add_node(&"Run", _leaf(&"run"))
	machine.add_node(&"Attack", _leaf(&"slash"))
	machine.add_transition(&"Run", &"Attack", AnimationNodeStateMachineTransition.new())
	var tree := _add_tree(machine)
	var playback: AnimationNodeStateMachinePlayback = tree.get(&"parameters/playback")
	playback.start(&"Run")
	await seconds(Melee.START)
	playback.travel(&"Attack")
	for update in 2: # The travel and the state's start each spend one at 0.
		tree.advance(0.0)
	await seconds(Melee.DURATION)
	check(_error() < EXACT, "the hits are exact")


func _endings_in_a_machine(fade: float, leave_after: float) -> Array:
	await _stage(30)
	var endings := record(hero.action_ended)
	var back := AnimationNodeStateMachineTransition.new()
	back.switch_mode = AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END
	back.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	back.xfade_time = fade
	var machine := AnimationNodeStateMachine.new()
	machine.add_node(&"Run", _leaf(&"run"))
	machine.add_node(&"Attack", _leaf(&"slash"))
	machine.add_transition(&"Attack", &"Run", back)
	var playback: AnimationNodeStateMachinePlayback = _add_tree(machine).get(&"parameters/playback")
	playback.start(&"Attack")
	await seconds(leave_after)
	playback.start(&"Run")
	await ticks(3)
	return endings.map(func(ending: RiposteEvent) -> StringName: return ending.reason)


func test_a_state_that_is_left_at_its_end_finishes_its_action() -> void:
	check_equal(await _endings_in_a_machine(0.0, 1.5), [&"finished"])


func test_so_does_one_that_fades_out() -> void:
	check_equal(await _endings_in_a_machine(0.15, 1.5), [&"finished"])


func test_one_that_is_left_early_cancels_it() -> void:
	check_equal(await _endings_in_a_machine(0.0, 0.4), [&"cancelled"])


func test_any_tree_poses_the_skeleton() -> void:
	await _stage(120)
	hero.animation_actions = {}
	var tree := _add_one_shot()
	await seconds(Melee.START)
	tree.set(&"parameters/shot/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)
	tree.advance(0.0)
	hero.start(&"slash")
	await seconds(Melee.DURATION)
	check(_error() < 1.0 / 120.0, "the hits are within a tick")


func test_a_game_can_say_what_a_blend_tree_plays() -> void:
	await _stage(10)
	var tree := _add_one_shot()
	await seconds(Melee.START)
	tree.set(&"parameters/shot/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)
	tree.advance(0.0)
	for tick in range(1, 8):
		hero.follow(tree.get_animation(&"slash"), tick / 10.0)
		await ticks(1)
	check(_error() < EXACT, "the hits are exact")


func test_an_action_plays_its_own_clip() -> void:
	await _stage(30)
	await seconds(Melee.START)
	hero.start(&"slash")
	await seconds(Melee.DURATION)
	check(_error() < EXACT, "the hits are exact")


func test_a_hitbox_node_follows_its_bone() -> void:
	await _stage(10)
	hero.animation_actions = {}
	hero.rig = &""
	hero.weapons = {}
	var grip := BoneAttachment3D.new()
	grip.bone_name = "grip.r"
	var blade := RiposteHitbox.new()
	blade.position.y = 0.55
	blade.radius = Melee.BLADE_RADIUS
	blade.height = 0.9 + 2.0 * blade.radius
	grip.add_child(blade)
	hero.skeleton.add_child(grip)
	await seconds(Melee.START)
	hero.play(&"slash")
	await seconds(0.2)
	blade.active = true
	await seconds(0.3)
	check(_error() < EXACT, "the hits are exact")


func test_shapes_follow_a_modifier() -> void:
	await _stage(30)
	var hoisted: Puppet = get_node(^"cy")
	hoisted.skeleton.modifier_callback_mode_process = Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS
	hoisted.skeleton.add_child(Hoist.new())
	await _slash()
	var expected := Melee.run_reference("slash")
	check(expected.erase("cy"), "she is hit on the ground")
	check(Melee.worst_error(hits, expected) < EXACT, "only the others are hit")
