local views = ["source"] -- error: a list goes in braces
