struct Row;
struct Table {
    Table(const Row &);
    Table(Table &);
};
struct Row {
    Row(Table);
};

Table copy(const Table &table)
{
    return table; // error: goes round in a circle
}
