-- Four layers of unlike quality, crossed by a channel.
PORO
 48*0.22 48*0.16 48*0.25 48*0.19 /
PERMX
 48*180 48*35 48*320 48*90 /
MULTIPLY
 PERMX 2.5 1 8 3 3 1 3 /
 PERMX 0.4 3 4 4 6 1 4 /
/
COPY
 PERMX PERMY 1 8 1 6 1 4 /
 PERMX PERMZ /
/
MULTIPLY
 PERMY 0.7 /
 PERMZ 0.1 /
/
