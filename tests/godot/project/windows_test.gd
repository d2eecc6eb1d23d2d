extends Suite
# Windows from animation tracks, from scripts and from the combat file, at 30 ticks a second.

var attacker := Turnstile.new()
var ball := Turnstile.ball()
var hits := record(attacker.hit_landed)


func _stage(combat_file := "") -> void:
	await set_tick_rate(30)
	add_world(combat_file)
	add_child(attacker)
	add_child(ball)


func _swing_at_guard(kind: RiposteWindow.Kind) -> void:
	var guard := RiposteWindow.new()
	guard.kind = kind
	guard.absorb = 0.75
	guard.active = true
	ball.add_child(guard)
	await _stage()
	attacker.swing()
	await seconds(1.0)


func test_a_keyed_window_between_two_ticks_counts_at_its_time() -> void:
	attacker.key_window(0.45, 0.455)
	await _stage()
	attacker.turn()
	await seconds(1.0)
	check_equal(hits.size(), 1)
	check_near(hits[0].time, 0.45, 0.0001)


func test_a_keyed_window_that_closes_just_before_the_touch_misses() -> void:
	attacker.key_window(0.1, Turnstile.CONTACT - 0.002)
	await _stage()
	attacker.turn()
	await seconds(1.0)
	check_equal(hits.size(), 0)


func test_each_pass_of_a_loop_is_a_new_swing() -> void:
	attacker.key_window(0.3, 0.6)
	attacker.sweep.loop_mode = Animation.LOOP_LINEAR
	await _stage()
	attacker.turn()
	await seconds(2.0)
	check_equal(hits.size(), 2)
	check_near(hits[1].time, 1.0 + Turnstile.CONTACT, Turnstile.MARGIN)


func test_stopping_the_animation_closes_its_window() -> void:
	attacker.key_window(0.1, 0.9)
	await _stage()
	attacker.turn()
	await seconds(0.2)
	check(attacker.blade.active, "the blade is live")
	attacker.player.stop(true)
	await ticks(1)
	attacker.pivot.rotation.y = 0.0
	await ticks(2)
	check_equal([hits.size(), attacker.blade.active], [0, false])


func test_a_script_begins_a_new_swing_within_one_tick() -> void:
	await _stage()
	attacker.swing()
	await seconds(0.5)
	attacker.blade.active = false
	attacker.blade.active = true
	await seconds(0.5)
	check_equal([hits[0].swing, hits[1].swing], [1, 2])


func test_a_window_of_the_file_follows_the_animations_speed() -> void:
	attacker.animation_actions = {&"sweep": &"sweep"}
	var endings := record(attacker.action_ended)
	await _stage(Puppet.COMBAT)
	attacker.player.speed_scale = 0.5
	attacker.turn()
	await seconds(2.2)
	check_equal([hits.size(), hits[0].action, endings.size(), endings[0].reason], [1, &"sweep", 1, &"finished"])
	check_near(hits[0].time, 0.9, 0.0001)
	check_equal(hits[0].damage, attacker.blade.damage)


func test_a_damage_window_opens_a_row() -> void:
	var window := RiposteWindow.new()
	window.kind = RiposteWindow.Kind.DAMAGE
	window.hitboxes = &"Blade"
	window.multiplier = 3.0
	window.active = true
	attacker.add_child(window)
	await _stage()
	attacker.turn()
	await seconds(1.0)
	check_equal(ball.get_health(), 70.0)


func test_a_parry() -> void:
	var made := record(ball.parried)
	var suffered := record(attacker.attack_parried)
	await _swing_at_guard(RiposteWindow.Kind.PARRY)
	check_equal([made.size(), suffered, ball.get_health()], [1, made, 100.0])


func test_a_parry_that_faces_away_fails() -> void:
	ball.rotation.y = PI
	await _swing_at_guard(RiposteWindow.Kind.PARRY)
	check_equal([hits[0].backstab, ball.get_health()], [true, 90.0])


func test_a_block() -> void:
	var made := record(ball.blocked)
	var suffered := record(attacker.attack_blocked)
	await _swing_at_guard(RiposteWindow.Kind.BLOCK)
	check_equal([made.size(), suffered, ball.get_health()], [1, made, 97.5])


func test_iframes() -> void:
	var made := record(ball.dodged)
	var suffered := record(attacker.attack_dodged)
	await _swing_at_guard(RiposteWindow.Kind.IFRAMES)
	check_equal([made.size(), suffered, ball.get_health()], [1, made, 100.0])


func test_blades_clash() -> void:
	var rival := Turnstile.new()
	rival.position.z = 2.5
	rival.pivot.rotation.y = PI
	rival.blade.active = true
	rival.blade.clashes = true
	attacker.blade.clashes = true
	ball.position.z = -5.0
	var clashes := record(attacker.clashed)
	await _stage()
	add_child(rival)
	attacker.swing()
	await seconds(1.0)
	check_equal([clashes.size(), clashes[0].target], [1, rival])
	# The rival's axis ends at z = 2.5 - 1.45, and this one comes within 0.1 m of that point.
	check_near(clashes[0].time, 0.5 - asin(0.1 / 1.05) / PI, Turnstile.MARGIN)
