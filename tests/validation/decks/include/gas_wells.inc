WELSPECS
 I1 G 1 1 1* GAS /
 P1 G 8 6 1* OIL /
 P2 G 7 1 1* OIL /
/
COMPDAT
 I1 2* 1 2 OPEN 2* 0.2 /
 'P*' 2* 3 4 OPEN 2* 0.2 /
/
