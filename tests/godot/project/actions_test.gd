extends Suite
# Actions, combos, lunges, shakes, locks and hit-stop, from tests/combat.toml.

var hero := Puppet.new()
var world: RiposteWorld


func _stage() -> void:
	world = add_world(Puppet.COMBAT)
	hero.weapons = {&"right": &"baton"}
	hero.starting_stamina = 20.0
	add_child(hero)


func _add_foe(at: Vector3) -> RiposteActor:
	var foe := RiposteActor.new()
	foe.rig = &"post"
	foe.position = at
	foe.starting_tags = ["Foe"]
	add_child(foe)
	return foe


func test_an_early_press_chains_when_the_window_opens() -> void:
	_stage()
	var starts := record(hero.action_started)
	var endings := record(hero.action_ended)
	hero.press(&"light")
	await seconds(0.2)
	check_equal([hero.player.current_animation, hero.get_stamina()], [&"slash", 5.0])
	hero.press(&"light")
	await seconds(0.5)
	check_equal([starts[0].action, endings[0].reason, starts[1].action], [&"opener", &"cancelled", &"backslash"])
	check_near(starts[1].time, 0.5, 0.0001)
	check_equal(hero.player.current_animation, &"backslash")
	check_near(hero.player.current_animation_position, 0.2, 0.002)


func test_a_refusal_says_why() -> void:
	_stage()
	var refusals := record(hero.action_refused)
	hero.start(&"opener")
	hero.cancel()
	hero.start(&"opener")
	hero.restore_stamina(10.0)
	hero.start(&"opener")
	await ticks(1)
	check_equal([refusals.size(), refusals[0].reason, hero.get_action()], [1, &"stamina", &"opener"])


func test_a_stance_picks_the_moveset() -> void:
	_stage()
	hero.set_stance(&"low")
	hero.press(&"light")
	await ticks(1)
	check_equal(hero.get_action(), &"kick")


func test_a_change_of_weapon_changes_the_hit() -> void:
	_stage()
	_add_foe(Vector3(0.0, 0.0, 1.6))
	var hits := record(hero.hit_landed)
	hero.equip(&"right", &"sword")
	hero.start(&"slash")
	await seconds(0.6)
	check_equal([hits[0].weapon, hits[0].damage], [&"sword", 20.0])


func test_a_hit_interrupts_unless_there_is_armour() -> void:
	_stage()
	var armour := RiposteWindow.new()
	armour.kind = RiposteWindow.Kind.ARMOR
	var attacker := Turnstile.new()
	attacker.position.z = -1.0
	hero.add_child(armour)
	add_child(attacker)
	var hits := record(hero.hit_taken)
	var endings := record(hero.action_ended)
	for armoured: bool in [false, true]:
		armour.active = armoured
		hero.start(&"stand")
		attacker.swing()
		await seconds(1.5)
		attacker.blade.active = false
	check_equal([endings[0].reason, endings[1].reason], [&"interrupted", &"finished"])
	check_equal(hits.size(), 2)


func test_a_lunge_finds_its_target() -> void:
	_stage()
	var foe := _add_foe(Vector3(0.0, 0.0, 2.5))
	var lunges := record(hero.lunged)
	hero.start(&"opener")
	await ticks(1)
	check_equal(lunges[0].target, foe)
	check_near(lunges[0].speed, 6.0 + (16.0 - 6.0) * 2.5 / 5.0, 0.001)
	check_close(lunges[0].direction, Vector3.BACK, 0.001)


func test_a_shake_turns_a_camera() -> void:
	_stage()
	var shakes := record(hero.shook)
	hero.start(&"opener")
	await ticks(1)
	check_close(world.get_shake(shakes[0].shake, 0.25).basis.get_euler(), Vector3(deg_to_rad(2.0), 0.0, 0.0), 0.0001)
	check_equal(world.get_shake(shakes[0].shake, 2.0), Transform3D.IDENTITY)


func test_a_lock_starts_switches_and_stops() -> void:
	_stage()
	var near := _add_foe(Vector3(0.0, 0.0, 3.0))
	var to_the_right := _add_foe(Vector3(-2.0, 0.0, 4.0))
	var starts := record(hero.lock_started)
	var stops := record(hero.lock_stopped)
	hero.lock(&"foes")
	await ticks(1)
	check_equal([hero.get_lock_target(), starts[0].target], [near, near])
	check_close(hero.get_lock_point(), Vector3(0.0, 0.9, 3.0), 0.001)
	hero.switch_target(true)
	await ticks(1)
	check_equal(hero.get_lock_target(), to_the_right)
	to_the_right.free()
	await ticks(1)
	check_equal([hero.get_lock_target(), stops[0].reason, stops[1].reason], [null, &"switched", &"removed"])


func test_a_lock_goes_by_the_aim() -> void:
	_stage()
	var behind := _add_foe(Vector3(0.0, 0.0, -6.0))
	var failures := record(hero.lock_failed)
	hero.lock(&"foes")
	await ticks(1)
	check_equal(failures.size(), 1)
	hero.aim = self
	await ticks(1)
	hero.lock(&"foes")
	await ticks(1)
	check_equal(hero.get_lock_target(), behind)


func test_tags_are_counted() -> void:
	_stage()
	hero.add_tag(&"Lock.Move")
	hero.add_tag(&"Lock.Move")
	hero.remove_tag(&"Lock.Move")
	await ticks(1)
	check(hero.has_tag(&"Lock"), "one hold is left")
	hero.remove_tag(&"Lock.Move")
	await ticks(1)
	check(not hero.has_tag(&"Lock"), "none is left")


func test_hit_stop_holds_the_animation() -> void:
	_stage()
	hero.position.z = -5.0
	var attacker := Turnstile.new()
	attacker.blade.hit_stop = 0.2
	add_child(attacker)
	add_child(Turnstile.ball())
	attacker.swing()
	await seconds(0.5)
	check(attacker.is_frozen(), "the attacker is frozen")
	await seconds(0.4)
	check(not attacker.is_frozen(), "it has thawed")
	check_near(attacker.player.current_animation_position, 0.9 - 0.2, 1.001 / 60.0)
