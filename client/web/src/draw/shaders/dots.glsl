// The farthest ships, each spread over the pixels around it so that it glides and does not flicker.

VARYING vec4 colour;

#ifdef VERTEX
void main() {
    Ship ship = queuedShip(gl_VertexID);
    float radius = max(view.point, 1.0);
    float share = view.point / radius;
    float cover = min(0.42 * ship.weight * ship.size * share * share, 0.9);
    colour = asPaint(ship.team * cover * ship.presence);
    gl_Position = project(ship.pose.position + ship.aside);
    gl_PointSize = 2.0 * radius;
}
#else
void main() {
    vec2 tent = 1.0 - abs(gl_PointCoord * 2.0 - 1.0);
    pixel = colour * tent.x * tent.y;
}
#endif
