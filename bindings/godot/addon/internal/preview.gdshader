// Glass with a bright rim, seen through the model that it is inside.
shader_type spatial;
render_mode unshaded, depth_test_disabled, fog_disabled;

uniform vec3 color : source_color;

void fragment() {
	ALBEDO = color;
	ALPHA = mix(0.25, 0.9, pow(1.0 - abs(dot(NORMAL, VIEW)), 2.0));
}
