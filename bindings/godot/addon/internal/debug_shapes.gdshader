// Stretches a capsule of radius 1 and height 4. INSTANCE_CUSTOM is the radius, half the length
// between the caps' centres, and 1 for a solid shape or 0 for glass.
shader_type spatial;
render_mode unshaded, depth_test_disabled, fog_disabled;

varying float solid;

void vertex() {
	float end = sign(VERTEX.y);
	VERTEX = (VERTEX - vec3(0.0, end, 0.0)) * INSTANCE_CUSTOM.x;
	VERTEX.y += end * INSTANCE_CUSTOM.y;
	solid = INSTANCE_CUSTOM.z;
}

void fragment() {
	float rim = pow(1.0 - abs(dot(NORMAL, VIEW)), 1.5);
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ALPHA = COLOR.a * mix(mix(0.1, 1.0, rim), 0.9, solid);
}
