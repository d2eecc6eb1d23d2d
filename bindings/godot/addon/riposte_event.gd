class_name RiposteEvent
extends RefCounted
## Something that happened in a fight, as the signals of [RiposteActor] and [RiposteWorld] give it.
##
## What does not apply to its [member kind] is empty or zero. Vectors are in global space.

## One of [code]started[/code], [code]ended[/code], [code]refused[/code], [code]hit[/code],
## [code]blocked[/code], [code]parried[/code], [code]dodged[/code], [code]clash[/code],
## [code]rebound[/code], [code]spark[/code], [code]died[/code], [code]lunge[/code],
## [code]target_started[/code], [code]target_stopped[/code], [code]target_failed[/code],
## [code]shake[/code] and [code]warning[/code].
var kind: StringName
## Why an action ended or was refused, or why a lock stopped or failed.
var reason: StringName
## The exact moment, in seconds on the clock of [method RiposteWorld.get_time].
var time: float
## Who acted; for [code]died[/code], who died. Null if it has been freed.
var actor: RiposteActor
## Whom it was done to; for [code]died[/code], the killer. Null if it has been freed.
var target: RiposteActor
## The combat file's action.
var action: StringName
## Counts the actor's swings from 1.
var swing: int
## The window's [code]final[/code] in the combat file.
var final: bool
## Whether the blow came from behind.
var backstab: bool
## The combat file's weapon. Empty for a [RiposteHitbox].
var weapon: StringName
## The slot that holds it.
var slot: StringName
## The name of the [RiposteHitbox], or of the combat file's row.
var hitboxes: StringName
## The row that gave the damage.
var damage_row: StringName
## The name of the [RiposteHurtbox], or of the combat file's hurtbox.
var hurtbox: StringName
## The bone that the hurtbox is on.
var bone: StringName
## What a blade met in the level: the collider's [code]surface[/code] metadata, or else its name.
var surface: StringName
## On the hurtbox or the level.
var point: Vector3
## Out of the hurtbox or the level.
var normal: Vector3
## Of the hitbox at [member point], in m/s.
var velocity: Vector3
## After every multiplier.
var damage: float
## Knockback and lift, in m/s, for the game to give to the target's body.
var launch: Vector3
## Seconds for which both actors freeze.
var hit_stop: float
## Seconds that the action has looped, for a charged blow.
var held: float
## The game's own values from the combat file.
var data: Dictionary
## Of a lunge, in m/s, for the game to give to the actor's body.
var speed: float
## Of a lunge.
var direction: Vector3
## For [method RiposteWorld.get_shake].
var shake: StringName
## Of a warning or a failed lock.
var message: String
