struct Matrix {
    Matrix();
    Matrix(Matrix other); // error: write 'const Matrix &'
};
