// An index passes a member array, and lands in the next member.
// SAYS: the host uses index 3 of a row or an array whose last index is 2
struct Body {
    float position[3], mass;
};

int main() {
    Body bodies[2] = {};
    for (int axis = 0; axis <= 3; axis++)
        bodies[0].position[axis] = 1; // FAULT: out-of-bounds
}
