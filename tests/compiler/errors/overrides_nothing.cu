struct Shape {
    virtual int sides() const;
};

struct Square : Shape {
    int sides() override; // error: no base class has such a virtual function
};
