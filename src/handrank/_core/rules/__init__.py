"""The compiled rules of play. ``handrank.table._rules`` holds their twin in plain Python."""
