// Finds the characters that no font has: they measure just like one that Unicode will never assign.

#import "common.typ": data, fonts

#set text(font: fonts, size: 1000pt, top-edge: "bounds", bottom-edge: "bounds")
#context [#metadata(data.signs.filter(sign => measure(sign) == measure("\u{10FFFD}"))) <missing>]
