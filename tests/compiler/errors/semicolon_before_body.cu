void clear(); // error: remove this ';'
{
}
