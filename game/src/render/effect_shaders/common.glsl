
#undef main
bool cameraRigIsAt(vec4 view) {
    return distance(view.xyz, fyrox_cameraData.position) < 0.002 + 0.00001 * length(view.xyz);
}
// A mesh has effects for up to four cameras. Any other, such as a mirror's, gets none.
#define CAMERA_RIG_PICK(a, b, c, d, none) (cameraRigIsAt(cameraRigFade.first) ? a : cameraRigIsAt(cameraRigFade.second) ? b : cameraRigIsAt(cameraRigFade.third) ? c : cameraRigIsAt(cameraRigFade.fourth) ? d : none)
float cameraRigFraction() {
    return CAMERA_RIG_PICK(cameraRigFade.first.w, cameraRigFade.second.w, cameraRigFade.third.w, cameraRigFade.fourth.w, 0.0);
}
// Its columns are the view model, each hole's strength, the metres down to each subject's feet, and
// the way up with the holes' softness.
mat4 cameraRigEffects() {
    return CAMERA_RIG_PICK(cameraRigFade.firstEffects, cameraRigFade.secondEffects, cameraRigFade.thirdEffects, cameraRigFade.fourthEffects, mat4(0.0));
}
// A column for each hole: its centre and its radius.
mat4 cameraRigHoles() {
    return CAMERA_RIG_PICK(cameraRigFade.firstHoles, cameraRigFade.secondHoles, cameraRigFade.thirdHoles, cameraRigFade.fourthHoles, mat4(0.0));
}
// The rows of the view-projection matrix are along the view's axes: across, up, and two for depth.
vec4 cameraRigRow(int row) {
    return transpose(fyrox_cameraData.viewProjectionMatrix)[row];
}
bool cameraRigIsPerspective() {
    return length(cameraRigRow(3).xyz) > 0.5;
}
