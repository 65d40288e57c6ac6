struct Point { float x; };

float get(Point p) { return p->x; } // error: use '.' instead of '->'
