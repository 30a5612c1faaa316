
#undef main
bool cameraRigIsAt(vec4 view) {
    return distance(view.xyz, fyrox_cameraData.position) < 0.002 + 0.00001 * length(view.xyz);
}
// A mesh has effects for up to four cameras. Any other, such as a mirror's, gets none.
#define CAMERA_RIG_PICK(a, b, c, d, none) (cameraRigIsAt(cameraRigFade.first) ? a : cameraRigIsAt(cameraRigFade.second) ? b : cameraRigIsAt(cameraRigFade.third) ? c : cameraRigIsAt(cameraRigFade.fourth) ? d : none)
float cameraRigFraction() {
    return CAMERA_RIG_PICK(cameraRigFade.first.w, cameraRigFade.second.w, cameraRigFade.third.w, cameraRigFade.fourth.w, 0.0);
}
mat4 cameraRigEffects() {
    return CAMERA_RIG_PICK(cameraRigFade.firstEffects, cameraRigFade.secondEffects, cameraRigFade.thirdEffects, cameraRigFade.fourthEffects, mat4(0.0));
}
