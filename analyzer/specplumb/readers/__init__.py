"""What every format's reader shares: blocks in; ids, ranges, boxes, fields and sentences out."""
