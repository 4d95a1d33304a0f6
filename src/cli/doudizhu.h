/* What the files of `paizhuo doudizhu` share. */
#ifndef CLI_DOUDIZHU_H
#define CLI_DOUDIZHU_H

int doudizhu_classify(int argc, char **argv);
int doudizhu_legal(int argc, char **argv);
int doudizhu_arena(int argc, char **argv);

#endif
