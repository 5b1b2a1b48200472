"""Makes passes from users' GLSL files."""
