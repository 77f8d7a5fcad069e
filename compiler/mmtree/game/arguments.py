from mmtree_lookup.rules import plain_name

feedback_named = plain_name
