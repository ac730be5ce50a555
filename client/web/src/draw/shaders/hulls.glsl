// The near ships: an instance of a mesh for each entry of a queue.

#ifdef VERTEX
void main() {
    Ship ship = queuedShip(gl_InstanceID);
    vec3 right = bankedRight(ship);
    mat3 axes = mat3(right, cross(ship.pose.forward, right), ship.pose.forward);
    float size = ship.size * sqrt(ship.hull) * ship.presence;
    float growth = grown(ship.points / ship.slenderness, view.fineFrom);
    placeHull(ship.pose.position + ship.aside, axes, size, growth, ship.team);
}
#else
void main() {
    pixel = vec4(shadeHull(), 1.0);
}
#endif
