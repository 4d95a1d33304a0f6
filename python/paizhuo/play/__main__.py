from paizhuo.play import main

main()
