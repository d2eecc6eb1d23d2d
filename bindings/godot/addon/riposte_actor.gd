@tool
@icon("icons/actor.svg")
class_name RiposteActor
extends Node3D
## A fighter or a prop in a [RiposteWorld].
##
## Put it at the feet of whatever the game moves, such as a [CharacterBody3D]. Its shapes are the
## [RiposteHitbox]es and [RiposteHurtbox]es below it or below its [member skeleton], and those of
## its [member rig]. With no hurtbox, its body is one.
## [br][br]Commands take effect in the tick's step, which comes after every
## [method Node._physics_process], and so do the signals that answer them. A command that cannot be
## taken pushes an error that says why, and returns false.

## This actor's blow landed.
signal hit_landed(event: RiposteEvent)
## A blow landed on this actor.
signal hit_taken(event: RiposteEvent)
## This actor blocked a blow.
signal blocked(event: RiposteEvent)
## This actor parried a blow.
signal parried(event: RiposteEvent)
## A blow met this actor's i-frames.
signal dodged(event: RiposteEvent)
## This actor's blow was blocked.
signal attack_blocked(event: RiposteEvent)
## This actor's blow was parried, which ends its swing.
signal attack_parried(event: RiposteEvent)
## This actor's blow met i-frames.
signal attack_dodged(event: RiposteEvent)
## This actor's blade met another.
signal clashed(event: RiposteEvent)
## This actor's blade bounced off a wall.
signal rebounded(event: RiposteEvent)
## This actor's blade touched the level.
signal sparked(event: RiposteEvent)
## This actor's health reached 0.
signal died(event: RiposteEvent)
## An action of the combat file began.
signal action_started(event: RiposteEvent)
## An action ended, for [member RiposteEvent.reason]. Each ends once.
signal action_ended(event: RiposteEvent)
## An action did not begin, for [member RiposteEvent.reason].
signal action_refused(event: RiposteEvent)
## An action asks the game to slide this actor at [member RiposteEvent.speed].
signal lunged(event: RiposteEvent)
## This actor locked on to [member RiposteEvent.target].
signal lock_started(event: RiposteEvent)
## This actor's lock ended, for [member RiposteEvent.reason].
signal lock_stopped(event: RiposteEvent)
## A lock or a switch found nobody.
signal lock_failed(event: RiposteEvent)
## An action asks for a camera shake. See [method RiposteWorld.get_shake].
signal shook(event: RiposteEvent)

const _Checks := preload("internal/checks.gd")
const _Member := preload("internal/member.gd")
const _GROUP := &"_riposte_actors"
const _READER := &"_riposte_actor"

## The bones that shapes follow, however they are posed.
@export var skeleton: Skeleton3D:
	set(value):
		_renew_warnings_below(skeleton)
		skeleton = value
		_renew_warnings_below(skeleton)
		refresh()
## The [AnimationPlayer] or [AnimationTree] whose animation this follows. That gives exact arcs,
## exact times for keys on [member RiposteHitbox.active], and [member animation_actions].
@export var animation: AnimationMixer:
	set(value):
		animation = value
		update_configuration_warnings()
## Whether the actor faces its +Z, as imported models do, and not its -Z.
@export var use_model_front := false
## Whose -Z is the aim for locks, lunges and view hitboxes, such as a camera. None: the facing.
@export var aim: Node3D
## None: the first one in the same [World3D].
@export var world: RiposteWorld

@export_group("Combat File")
## A rig of [member RiposteWorld.combat_file]. Its bones are found in [member skeleton] by name.
@export var rig: StringName:
	set(value):
		rig = value
		refresh()
## The weapon that each slot starts with, such as [code]right[/code]: [code]sword[/code].
@export var weapons: Dictionary[StringName, StringName] = {}:
	set(value):
		weapons = value
		update_configuration_warnings()

@export_group("Animation")
## Hands each [Animation] over as a clip, so that blades follow its arc between ticks. Otherwise
## bones go the short way from one tick's pose to the next, and hits depend on the tick rate.
@export var exact_arcs := true
## Animation to action. While that animation plays, the action's windows follow its position.
@export var animation_actions: Dictionary[StringName, StringName] = {}:
	set(value):
		animation_actions = value
		update_configuration_warnings()
## Whether an [AnimationPlayer] is made to play the [code]clip[/code] of each action that
## [method start] or [method press] begins, in step with it, and to stand still for hit-stop.
@export var play_actions := true

@export_group("Fighter")
## 0: it is hit all the same, but keeps no health and never dies.
@export_range(0.0, 1000.0, 0.1, "or_greater") var starting_health := 0.0
## 0: its actions cost nothing.
@export_range(0.0, 1000.0, 0.1, "or_greater") var starting_stamina := 0.0
## Teammates push each other but do no damage. 0: it has no team. Read as the actor joins.
@export_range(0, 16, 1, "or_greater") var team := 0
## A prop is hit and hurt, but draws no lunge and causes no hit-stop. Read as the actor joins.
@export var prop := false
## What the combat file's [code]layers[/code] go by. Read as the actor joins.
@export var layer := &"pawn"
## Held from the start, such as [code]Target.Hostile[/code] to be locked on.
@export var starting_tags := PackedStringArray()
## How old the world on this actor's player's screen is. On a server, set it from the player's
## latency: its swings then meet the others where they were that long ago.
@export_range(0.0, 0.3, 0.001, "or_greater", "suffix:s") var view_delay := 0.0:
	set(value):
		if _member.has_joined() and not _member.command(&"set_view_delay", [value]):
			return
		view_delay = value

@export_group("Body", "body_")
## Of the upright capsule that locks and lunges look for. A [member rig] has its own.
@export_range(0.01, 2.0, 0.01, "or_greater", "suffix:m") var body_radius := 0.35
## The eye is at nine tenths of it.
@export_range(0.02, 4.0, 0.01, "or_greater", "suffix:m") var body_height := 1.8

var _member := _Member.new(self)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(_GROUP)
			_seek_world()
		NOTIFICATION_EXIT_TREE:
			remove_from_group(_GROUP)
			_member.leave()
		NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
			cut()


func _get_configuration_warnings() -> PackedStringArray:
	return _Checks.warnings_of(self)


## Requests an action of the combat file. [signal action_started] or [signal action_refused] follows.
func start(action: StringName) -> bool:
	return _member.command(&"start", [action, false])


## Holds an input, and requests the action that the weapon's moveset or the running combo gives it.
func press(input: StringName) -> bool:
	return _member.command(&"press", [input])


## Lets go of an input, which ends a charging loop.
func release(input: StringName) -> bool:
	return _member.command(&"release", [input])


## Ends the running action, if there is one.
func cancel() -> bool:
	return _member.command(&"cancel", [])


## Says that the game's slide is over, so that a lunge that waits may strike.
func end_slide() -> bool:
	return _member.command(&"end_slide", [])


## Puts a weapon of the combat file in a slot. An empty name empties the slot.
func equip(slot: StringName, weapon: StringName) -> bool:
	return _member.equip(slot, weapon)


## Chooses among the weapon's movesets.
func set_stance(stance: StringName) -> bool:
	return _member.set_stance(stance)


## Says which animation shows, and its position in seconds at the end of this tick. Call it each
## tick where [member animation] cannot tell, as in a blend tree.
func follow(playing: Animation, seconds: float) -> void:
	_member.playhead.tell(playing, seconds)


## Says that the actor's place or pose jumped in this tick, so that nothing is swept on the way.
func cut() -> void:
	_member.jumped = true


## Reads the skeleton, the shape nodes, the actor's scale and its own physics bodies again. Adding a
## [RipostePart] does so itself. If any but the bodies have changed, the actor's action and lock
## end. See [member RiposteWorld.actor_scenes].
func refresh() -> void:
	update_configuration_warnings()
	_member.mark_stale()


## Lets the swing of a hit land on its target again, as if it never had.
func forget(event: RiposteEvent) -> bool:
	return _member.command(&"forget", [event.swing, _Member.key_of(event.target)])


## Locks on to the best match of a [code]targeting[/code] of the combat file.
func lock(targeting: StringName) -> bool:
	return _member.command(&"lock", [targeting])


## Moves the lock to the next match on the right, or the left.
func switch_target(to_the_right: bool) -> bool:
	return _member.command(&"switch_target", [to_the_right])


## Lets the lock go.
func unlock() -> bool:
	return _member.command(&"unlock", [])


## Whom the actor is locked on to, or null.
func get_lock_target() -> RiposteActor:
	return _member.lock_target()


## Where the lock aims, in global space. With no lock, the actor's own position.
func get_lock_point() -> Vector3:
	var point: Variant = _member.ask(&"lock_point", []) if get_lock_target() != null else null
	return point if point != null else global_position


## Holds a tag once more, such as [code]State.Invulnerable[/code].
func add_tag(tag: StringName) -> bool:
	return _member.add_tag(tag)


## Releases one hold that [method add_tag] or [member starting_tags] made.
func remove_tag(tag: StringName) -> bool:
	return _member.remove_tag(tag)


## Whether it holds [param tag] or one below it. Ask for [code]Lock.Move[/code] before moving it.
func has_tag(tag: StringName) -> bool:
	return _member.join() and _member.ask(&"has_tag", [tag]) == true


## Damage from outside the fight. It takes shield first and can kill, but does not interrupt.
func hurt(amount: float, by: RiposteActor = null) -> bool:
	return _member.command(&"hurt", [amount, _Member.key_of(by)])


## Adds health to the living. The game keeps the maximum.
func heal(amount: float) -> bool:
	return _member.command(&"heal", [amount])


## Sets the health, of the dead too.
func revive(health: float) -> bool:
	return _member.command(&"revive", [health])


## Sets the shield, which takes damage before health does.
func set_shield(shield: float) -> bool:
	return _member.command(&"set_shield", [shield])


## Adds stamina. The game keeps the maximum.
func restore_stamina(amount: float) -> bool:
	return _member.command(&"restore_stamina", [amount])


## As of the last tick; 0 if it keeps none.
func get_health() -> float:
	return _member.state(&"health", starting_health)


## As of the last tick.
func get_shield() -> float:
	return _member.state(&"shield", 0.0)


## As of the last tick; 0 if it keeps none.
func get_stamina() -> float:
	return _member.state(&"stamina", starting_stamina)


## The running action, or an empty name.
func get_action() -> StringName:
	return _member.state(&"action", &"")


## Seconds on the running action's clock.
func get_action_time() -> float:
	return _member.state(&"action_time", 0.0)


## Whether its health has run out, or it holds [code]State.Dead[/code].
func is_dead() -> bool:
	return _member.state(&"dead", false)


## Whether hit-stop holds it. The game should not move it meanwhile.
func is_frozen() -> bool:
	return _member.state(&"frozen", false)


func _find_world() -> RiposteWorld:
	if is_instance_valid(world):
		return world
	for candidate: RiposteWorld in get_tree().get_nodes_in_group(RiposteWorld._GROUP):
		if candidate.get_world_3d() == get_world_3d():
			return candidate
	return null


func _seek_world() -> void:
	var found := _find_world()
	if found != null and found._fight != null:
		_member.enter(found._fight)


# The editor asks after this frame, so the order of this and the change does not matter.
static func _renew_warnings_below(bones: Variant) -> void:
	if Engine.is_editor_hint() and is_instance_valid(bones):
		var holder: Node = bones
		holder.propagate_call(&"update_configuration_warnings")


static func _reader_of(bones: Skeleton3D) -> RiposteActor:
	if not Engine.is_editor_hint():  # A search would make a crowd's arrival quadratic.
		var id: int = bones.get_meta(_READER, 0)
		return instance_from_id(id) as RiposteActor
	if bones.is_inside_tree():
		for actor: RiposteActor in bones.get_tree().get_nodes_in_group(_GROUP):
			if actor.skeleton == bones:
				return actor
	return null
