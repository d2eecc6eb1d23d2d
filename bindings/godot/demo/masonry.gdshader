// Courses of stone on a box that is square to the world.
shader_type spatial;

uniform vec3 color : source_color;
uniform vec2 block; // Metres.

varying vec2 on_face;

void vertex() {
	vec3 at = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	on_face = abs(NORMAL.y) > 0.5 ? at.xz : vec2(at.x + at.z, at.y);
}

void fragment() {
	vec2 grid = on_face / block;
	grid.x += 0.5 * floor(grid.y);
	vec2 to_joint = (0.5 - abs(fract(grid) - 0.5)) * block;
	vec2 stone = smoothstep(vec2(0.0), 0.012 + fwidth(on_face), to_joint);
	float shade = fract(sin(dot(floor(grid), vec2(17.3, 41.9))) * 913.7);
	ALBEDO = color * mix(0.72, 0.93 + 0.14 * shade, stone.x * stone.y);
	ROUGHNESS = 0.95;
}
