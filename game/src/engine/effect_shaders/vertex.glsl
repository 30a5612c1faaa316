void main() {
    cameraRigOriginal();
    vec4 viewModel = cameraRigEffects()[0];
    if (viewModel.y > 0.0) {
        // The projection's second row is as long as the cotangent of half the field of view.
        mat4 projection = fyrox_cameraData.viewProjectionMatrix;
        float cotangent = length(vec3(projection[0][1], projection[1][1], projection[2][1]));
        gl_Position.xy *= mix(1.0, 1.0 / (cotangent * viewModel.x), viewModel.y);
    }
    // On top, its depths are squeezed into the nearest tenth of the range, just past the near plane.
    gl_Position.z -= (gl_Position.z + gl_Position.w) * 0.9 * viewModel.z;
}
