in vec3 cameraRigPoint;
// The fraction of this pixel that one hole drops.
float cameraRigCut(vec4 hole, float feet, vec3 up, float softness) {
    vec3 forward = normalize(cameraRigRow(2).xyz);
    vec3 point = cameraRigPoint - fyrox_cameraData.position;
    vec3 subject = hole.xyz - fyrox_cameraData.position;
    float nearer = dot(subject - point, forward);
    // Where the pixel's line of sight passes the subject.
    vec3 passing = cameraRigIsPerspective() ? point * dot(subject, forward) / dot(point, forward) : point + forward * nearer;
    float inside = 1.0 - smoothstep(hole.w * (0.999 - softness), hole.w, distance(passing, subject));
    float aboveFeet = dot(point - subject, up) + feet;
    return inside * smoothstep(0.0, 0.1 * hole.w, nearer) * smoothstep(0.05 * hole.w, 0.15 * hole.w, aboveFeet);
}
void main() {
    mat4 effects = cameraRigEffects();
    mat4 holes = cameraRigHoles();
    float fraction = cameraRigFraction();
    for (int hole = 0; hole < 4; ++hole) {
        if (effects[1][hole] > 0.0) {
            fraction = max(fraction, effects[1][hole] * cameraRigCut(holes[hole], effects[2][hole], effects[3].xyz, effects[3].w));
        }
    }
    // Each pixel of an 8 by 8 tile has its own rank, and pixels of close ranks are far apart.
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int rank = 0;
    for (int bit = 0; bit < 3; ++bit) {
        rank = rank * 4 + (((pixel.x ^ pixel.y) >> bit) & 1) * 2 + ((pixel.y >> bit) & 1);
    }
    if (float(rank) + 0.5 < fraction * 64.0) discard;
    cameraRigOriginal();
}
