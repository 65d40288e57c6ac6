_global_ void add() {} // error: did you mean '__global__'?
