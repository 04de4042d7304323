// The diff between two versions of a project.
#include "workspace/text_diff.h"

#include "framework/catch.h"

using namespace labrun;

TEST_CASE("a diff has a hunk for each group of changes, with two lines around it") {
  CHECK(unified_diff("a\r\nb\r\n", "a\nb").empty());
  CHECK(unified_diff("", "a\n") == "@@ -0,0 +1,1 @@\n+a\n");
  CHECK(unified_diff("a\n", "") == "@@ -1,1 +0,0 @@\n-a\n");
  CHECK(unified_diff("1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n",
                     "1\n2\n3\nfour\n5\n7\n8\n9\n10\n11\nnew\n12\n13\n14\n") ==
        "@@ -2,7 +2,6 @@\n 2\n 3\n-4\n+four\n 5\n-6\n 7\n 8\n"
        "@@ -10,4 +9,5 @@\n 10\n 11\n+new\n 12\n 13\n");
}
