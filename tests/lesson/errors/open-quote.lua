local text = "Two -- error: no closing quote
lines"
