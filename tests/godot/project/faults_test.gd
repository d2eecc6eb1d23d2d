extends Suite
# Bad input gives one error that names its cause, and the fight goes on.


func _write(text: String) -> String:
	var path := "user://faulty.toml"
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func test_a_missing_file() -> void:
	add_world("res://absent.toml")
	await expect_error("res://absent.toml", add_child.bind(Turnstile.ball()))
	await ticks(2)


func test_a_faulty_file_gives_its_line() -> void:
	add_world(_write("format = 1\n[weapon.axe]\nbogus = 3\n"))
	await expect_error("user://faulty.toml:3", add_child.bind(Turnstile.ball()))


func test_a_command_with_no_world() -> void:
	var ball := Turnstile.ball()
	add_child(ball)
	await expect_error("there is no RiposteWorld", ball.hurt.bind(1.0))


func test_a_hitbox_with_no_world() -> void:
	var attacker := Turnstile.new()
	add_child(attacker)
	await expect_error("there is no RiposteWorld", attacker.swing)
	attacker.blade.active = false
	attacker.blade.active = true # It is said once.
	await ticks(2)


func test_a_hitbox_with_no_actor() -> void:
	add_world()
	var blade := RiposteHitbox.new()
	add_child(blade)
	await expect_error("no RiposteActor", blade.set.bind(&"active", true))


func test_an_action_with_no_combat_file() -> void:
	add_world()
	var ball := Turnstile.ball()
	add_child(ball)
	await expect_error("combat_file", ball.start.bind(&"slash"))


func test_an_actor_that_outgrows_its_shapes() -> void:
	var hits := record(add_world().hit)
	var attacker := Turnstile.new()
	var ball := Turnstile.ball()
	ball.scale = Vector3.ONE * 0.01
	add_child(attacker)
	add_child(ball)
	await ticks(2)
	await expect_error("refresh()", ball.set.bind(&"scale", Vector3.ONE))
	await ticks(2)
	ball.refresh()
	attacker.swing()
	await seconds(1.0)
	check_near(hits[0].time - 5.0 / Engine.physics_ticks_per_second, Turnstile.CONTACT, Turnstile.MARGIN)


func test_unknown_names() -> void:
	var world := add_world(Puppet.COMBAT)
	var hero := Puppet.new()
	add_child(hero)
	await expect_error("\"slsh\"", hero.start.bind(&"slsh"))
	await expect_error("\"spoon\"", hero.equip.bind(&"right", &"spoon"))
	await expect_error("\"quake\"", world.get_shake.bind(&"quake", 0.0))
	check(hero.start(&"slash"), "the actor still works")


func test_an_unknown_rig_spoils_no_other_actor() -> void:
	var hits := record(add_world(Puppet.COMBAT).hit)
	var attacker := Turnstile.new()
	add_child(attacker)
	add_child(Turnstile.ball())
	var stranger := RiposteActor.new()
	stranger.rig = &"ogre"
	attacker.swing()
	await expect_error("\"ogre\"", add_child.bind(stranger))
	await seconds(1.0)
	check_equal(hits.size(), 1)


func test_a_skeleton_that_lacks_the_rigs_bones() -> void:
	add_world(Puppet.COMBAT)
	var actor := RiposteActor.new()
	actor.rig = &"fighter"
	actor.skeleton = Skeleton3D.new()
	actor.skeleton.add_bone("stalk")
	actor.add_child(actor.skeleton)
	await expect_error("the bone \"head\"", add_child.bind(actor))


func test_numbers_out_of_range() -> void:
	add_world()
	var ball := Turnstile.ball()
	add_child(ball)
	await expect_error("amount", ball.hurt.bind(NAN))
	await expect_error("delay", ball.set.bind(&"view_delay", -1.0))
	check_equal([ball.get_health(), ball.view_delay], [100.0, 0.0])
	var stone := Turnstile.ball()
	(stone.get_child(0) as RiposteHurtbox).radius = -1.0
	await expect_error("radius", add_child.bind(stone))
