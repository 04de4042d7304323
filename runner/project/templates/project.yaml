# This file makes its folder a project. The title heads its write-up in `labrun report`.
format: 2
title: "@NAME@"
