extends Suite
# An imported glTF attack, played by an AnimationPlayer, against `riposte run`.


func test_no_hit_or_miss_of_the_reference_is_a_graze() -> void:
	for action: String in ["slash", "spin"]:
		var thin := Melee.run_reference(action, Melee.BLADE_RADIUS - 0.025).keys()
		var thick := Melee.run_reference(action, Melee.BLADE_RADIUS + 0.025).keys()
		thin.sort()
		thick.sort()
		check_equal(thin, thick)
		check(thin.size() >= 3 and thin.size() < Melee.RUNNERS.size(), "%s hits some and misses some: %s" % [action, thin])


func test_a_slash_at_30_ticks() -> void:
	await _compare_then_free("slash", 30)


func test_a_slash_at_120_ticks() -> void:
	await _compare_then_free("slash", 120)


func test_a_spin_at_30_ticks() -> void:
	await _compare_then_free("spin", 30)


func test_a_spin_at_120_ticks() -> void:
	await _compare_then_free("spin", 120)


func _compare_then_free(action: StringName, rate: int) -> void:
	await set_tick_rate(rate)
	var world := add_world(Puppet.COMBAT)
	var hits := record(world.hit)
	var hero := Melee.populate(self)
	hero.animation_actions = {action: action}
	await seconds(Melee.START)
	hero.play(action)
	await seconds(Melee.DURATION)
	var error := Melee.worst_error(hits, Melee.run_reference(action))
	print("  %d hits, off by up to %.3f ms" % [hits.size(), 1000.0 * error])
	check(error <= 1.0 / rate, "the hits are those of `riposte run`, within a tick")

	hero.play(action)
	await seconds(0.3) # Both blades are live from 0.27 s to 0.46 s.
	check_equal(hero.get_action(), action)
	get_node(^"ada").free()
	get_node(^"bo").queue_free()
	await ticks(1)
	if rate == 30:
		hero.free()
		await ticks(1)
		world.free()
	else:
		world.queue_free()
		await ticks(2)
		check_equal(hero.get_action(), &"")
		hero.free()
	await ticks(3)
