# Writes the files of this folder: occt-draw -b -f make.tcl
pload MODELING OCAF XDE
param write.surfacecurve.mode Off

# A cart in inches: a bed of 40 by 20 by 4 mm, whose top has a colour of its own, on two axles of two wheels each.
XNewDoc cart
box slab 0 0 10 40 20 4
plane side 0 0 0 0 -1 0
pcylinder disc side 5 2
set bed [XAddShape cart slab 0]
set wheel [XAddShape cart disc 0]
set axle [XNewShape cart]
set whole [XNewShape cart]
foreach {label name} [list $bed bed $wheel Räd $axle axle $whole cart] { SetName cart $label $name }
XSetColor cart $bed 1 0 0 s
XSetColor cart $wheel 0 0 1 s
explode slab F
XSetColor cart slab_6 0 1 0 s
proc place {parent label x y z} {
  global cart piece
  XGetShape piece cart $label
  ttranslate piece $x $y $z
  XAddComponent cart $parent piece
}
place $axle $wheel 0 0 0
place $axle $wheel 0 22 0
XUpdateAssemblies cart
place $whole $bed 0 0 0
place $whole $axle 5 0 5
place $whole $axle 35 0 5
XUpdateAssemblies cart
param write.step.unit INCH
WriteStep cart cart.step
param write.step.unit MM

# One part of three round solids, far from the origin.
psphere ball 10
ptorus ring 20 3
ttranslate ring 0 0 30
pcone cone 6 0 12
ttranslate cone 0 0 50
foreach solid {ball ring cone} { ttranslate $solid 100000 0 0 }
compound ball ring cone round
XNewDoc shapes
SetName shapes [XAddShape shapes round 0] round
WriteStep shapes round.step

# A cylinder in inches, as loose faces.
pcylinder rod 10 30
XNewDoc rod_file
XSetColor rod_file [XAddShape rod_file rod 0] 0.2158605 0 0 s
param write.iges.unit INCH
WriteIges rod_file rod.igs

# An assembly whose one part is in a file of its own.
XNewDoc split
box brick 1 2 3
compound brick pile
XAddShape split pile 1
SetName split 0:1:1:2 part
WriteStep split whole.step a ""

# A slab with pins that run through it, like the pillars of a room.
box plate 180 150 50
pcylinder pin 5 70
XNewDoc pinned
set whole [XNewShape pinned]
set pin_label [XAddShape pinned pin 0]
XAddShape pinned plate 0
XAddComponent pinned $whole plate
foreach x {40 90 140} {
  foreach y {40 110} {
    XGetShape piece pinned $pin_label
    ttranslate piece $x $y -10
    XAddComponent pinned $whole piece
  }
}
XSetColor pinned $pin_label 0 0 1 s
XUpdateAssemblies pinned
WriteStep pinned pinned.step
