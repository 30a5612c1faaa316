void main() {
    // Each pixel of an 8 by 8 tile has its own rank, and pixels of close ranks are far apart.
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int rank = 0;
    for (int bit = 0; bit < 3; ++bit) {
        rank = rank * 4 + (((pixel.x ^ pixel.y) >> bit) & 1) * 2 + ((pixel.y >> bit) & 1);
    }
    if (float(rank) + 0.5 < cameraRigFraction() * 64.0) discard;
    cameraRigOriginal();
}
