// A shader of the game's need not have a world position of its own.
out vec3 cameraRigPoint;
vec3 cameraRigAlong(int row) {
    vec4 axis = cameraRigRow(row);
    return axis.xyz * (gl_Position[row] - axis.w) / dot(axis.xyz, axis.xyz);
}
void main() {
    cameraRigOriginal();
    cameraRigPoint = cameraRigAlong(0) + cameraRigAlong(1) + cameraRigAlong(cameraRigIsPerspective() ? 3 : 2);
    vec4 viewModel = cameraRigEffects()[0];
    if (viewModel.y > 0.0) {
        // The second row is as long as the cotangent of half the field of view.
        gl_Position.xy *= mix(1.0, 1.0 / (length(cameraRigRow(1).xyz) * viewModel.x), viewModel.y);
    }
    // On top, its depths are squeezed into the nearest tenth of the range, just past the near plane.
    gl_Position.z -= (gl_Position.z + gl_Position.w) * 0.9 * viewModel.z;
}
